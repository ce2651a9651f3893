/** JMH benchmarks. {@code docs/measurements.md} has their results. */
@NullMarked
package io.github.jcudacompat.benchmarks;

import org.jspecify.annotations.NullMarked;
