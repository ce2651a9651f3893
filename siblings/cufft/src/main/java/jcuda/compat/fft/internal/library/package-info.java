/** What shared code needs to know about cuFFT. */
@NullMarked
package jcuda.compat.fft.internal.library;

import org.jspecify.annotations.NullMarked;
