/** JCuda's binding of cuFFT. */
@NullMarked
package jcuda.jcufft;

import org.jspecify.annotations.NullMarked;
