/** Runs the GPU benchmarks for all contenders in alternating processes. */
@NullMarked
package io.github.jcudacompat.benchmarks.comparison;

import org.jspecify.annotations.NullMarked;
