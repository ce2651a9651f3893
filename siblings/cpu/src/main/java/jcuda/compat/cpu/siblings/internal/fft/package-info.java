/** cuFFT on the CPU. */
@NullMarked
package jcuda.compat.cpu.siblings.internal.fft;

import org.jspecify.annotations.NullMarked;
