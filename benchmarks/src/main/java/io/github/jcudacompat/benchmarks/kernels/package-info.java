/** Kernels on the CPU back end. scripts/benchmark-kernels runs these programs beside their peers. */
@NullMarked
package io.github.jcudacompat.benchmarks.kernels;

import org.jspecify.annotations.NullMarked;
