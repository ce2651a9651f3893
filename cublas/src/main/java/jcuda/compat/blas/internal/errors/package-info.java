/** The likely causes of cuBLAS's failures. */
@NullMarked
package jcuda.compat.blas.internal.errors;

import org.jspecify.annotations.NullMarked;
