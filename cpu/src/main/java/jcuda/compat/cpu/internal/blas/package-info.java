/** Both APIs of cuBLAS: its checks and conventions, around OpenBLAS's arithmetic. */
@NullMarked
package jcuda.compat.cpu.internal.blas;

import org.jspecify.annotations.NullMarked;
