/** The arguments that only cuBLAS has: scalars, extents and a handle's stream. */
@NullMarked
package jcuda.compat.blas.internal.arguments;

import org.jspecify.annotations.NullMarked;
