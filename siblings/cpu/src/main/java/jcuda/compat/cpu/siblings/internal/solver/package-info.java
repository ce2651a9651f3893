/** The dense part of cuSOLVER, on OpenBLAS's LAPACK. */
@NullMarked
package jcuda.compat.cpu.siblings.internal.solver;

import org.jspecify.annotations.NullMarked;
