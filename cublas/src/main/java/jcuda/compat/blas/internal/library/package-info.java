/** Describes cuBLAS to the shared code. */
@NullMarked
package jcuda.compat.blas.internal.library;

import org.jspecify.annotations.NullMarked;
