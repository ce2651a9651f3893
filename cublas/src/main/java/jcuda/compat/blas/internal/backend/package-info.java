/** Holds the implementation behind the C-level interface of cuBLAS. */
@NullMarked
package jcuda.compat.blas.internal.backend;

import org.jspecify.annotations.NullMarked;
