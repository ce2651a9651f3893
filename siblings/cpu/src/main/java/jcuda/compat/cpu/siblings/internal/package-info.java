/** The CPU back end of cuRAND, cuFFT, cuSPARSE and cuSOLVER. Nothing in it is public API. */
@NullMarked
package jcuda.compat.cpu.siblings.internal;

import org.jspecify.annotations.NullMarked;
