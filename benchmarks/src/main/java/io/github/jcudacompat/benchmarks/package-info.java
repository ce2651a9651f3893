/** JMH benchmarks. {@code docs/performance.md} has their results. */
@NullMarked
package io.github.jcudacompat.benchmarks;

import org.jspecify.annotations.NullMarked;
