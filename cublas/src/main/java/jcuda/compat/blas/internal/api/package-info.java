/** The C-level interface of cuBLAS, generated from the tables. */
@NullMarked
package jcuda.compat.blas.internal.api;

import org.jspecify.annotations.NullMarked;
