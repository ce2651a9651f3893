/** What {@code doctor} computes with cuBLAS. */
@NullMarked
package jcuda.compat.blas.internal.selftest;

import org.jspecify.annotations.NullMarked;
