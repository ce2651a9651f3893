package jcuda.compat.sparse.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.arguments.DataTypes;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.sparse.internal.backend.CusparseBackend;
import jcuda.jcusparse.cusparseDnVecDescr;

/** The size of the scalars of those routines that take no type to compute in. */
public final class ScaleTypes {
    private ScaleTypes() {}

    /** They have the type of the vector's elements, but at least single precision. */
    public static int sizeOfScale(cusparseDnVecDescr vector) {
        try (Frame frame = Frame.open()) {
            long type = frame.slot();
            int status = CusparseBackend.API
                    .get()
                    .cusparseDnVecGet(PointerArguments.filledHandle(vector), frame.slot(), frame.slot(), type);
            int dataType = memory().getInt(type);
            return status != 0 || DataTypes.sizeOf(dataType) < 0
                    ? DataTypes.UNKNOWN
                    : Math.max(DataTypes.sizeOfRealPart(dataType), Float.BYTES)
                            * (DataTypes.isComplex(dataType) ? 2 : 1);
        }
    }
}
