package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.openblas.Storage;

/** An argument in memory. Its range is checked only if the routine has work to do, as an empty one may be null. */
@FunctionalInterface
interface Operand {
    Storage resolve();
}
