/** k-means on the GPUs of a Spark cluster. Only {@code ExecutorGpu} is needed for another job. */
@NullMarked
package io.github.jcudacompat.examples.spark;

import org.jspecify.annotations.NullMarked;
