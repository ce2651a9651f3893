/** The C-level interface implemented by NVIDIA's cuBLAS. */
@NullMarked
package jcuda.compat.blas.internal.nvidia;

import org.jspecify.annotations.NullMarked;
