/** The likely causes of cuFFT's failures. */
@NullMarked
package jcuda.compat.fft.internal.errors;

import org.jspecify.annotations.NullMarked;
