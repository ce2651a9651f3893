/** Reads the declared types of kernels and variables from C++'s mangled names and from PTX. It never calls CUDA. */
@NullMarked
package jcuda.compat.internal.kernel.signature;

import org.jspecify.annotations.NullMarked;
