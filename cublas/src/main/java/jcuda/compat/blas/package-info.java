/** The everyday routines of cuBLAS, on the memory of {@link jcuda.compat}. Start at {@link jcuda.compat.blas.Blas}. */
@NullMarked
package jcuda.compat.blas;

import org.jspecify.annotations.NullMarked;
