/** What is timed on a GPU. Each benchmark checks its data when it ends. */
@NullMarked
package io.github.jcudacompat.benchmarks.gpu;

import org.jspecify.annotations.NullMarked;
