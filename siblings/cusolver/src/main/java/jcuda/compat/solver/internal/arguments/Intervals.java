package jcuda.compat.solver.internal.arguments;

import jcuda.compat.internal.arguments.DataTypes;
import jcuda.jcusolver.cusolverEigRange;

/** The size of the bounds between which eigenvalues are wanted. */
public final class Intervals {
    private Intervals() {}

    /** cuSOLVER reads them only if it is to choose by value. */
    public static int ifByValue(int range, int dataType) {
        return range == cusolverEigRange.CUSOLVER_EIG_RANGE_V ? Math.max(DataTypes.sizeOf(dataType), 0) : 0;
    }
}
