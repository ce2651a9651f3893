package jcuda.compat.blas;

import jcuda.compat.Memory;
import jcuda.compat.blas.internal.api.RealRoutines;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.facade.Submission;

/** One call of a routine. Whatever gets its address here stays allocated until the call has returned. */
record RoutineCall(RealRoutines routines, Submission work, Precision precision) {
    long at(Memory<?> memory) {
        work.use(FacadeAccess.INSTANCE.resourceOf(memory));
        return FacadeAccess.INSTANCE.regionOf(memory).address();
    }

    long at(Matrix<?> matrix) {
        return at(matrix.memory());
    }

    long at(Scalar scalar) {
        Memory<?> memory = scalar.memory();
        return memory == null ? work.frame().slot(precision.bitsOf(scalar.value())) : at(memory);
    }

    /** Returns room on the host for a result, which makes cuBLAS wait for it. */
    long resultOnHost() {
        work.requireNotCaptured("A result for the host");
        return work.frame().slot();
    }
}
