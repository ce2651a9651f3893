/** Reads the declared types of kernels and variables from C++'s mangled names and from PTX. It never calls CUDA. */
@NullMarked
package jcuda.compat.internal.signature;

import org.jspecify.annotations.NullMarked;
