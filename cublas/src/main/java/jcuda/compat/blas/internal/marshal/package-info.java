/** The marshalling that is particular to cuBLAS. */
@NullMarked
package jcuda.compat.blas.internal.marshal;

import org.jspecify.annotations.NullMarked;
