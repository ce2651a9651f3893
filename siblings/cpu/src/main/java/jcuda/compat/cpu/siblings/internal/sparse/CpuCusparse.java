package jcuda.compat.cpu.siblings.internal.sparse;

import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.cpu.siblings.internal.call.LibraryHandle;
import jcuda.compat.cpu.siblings.internal.call.SiblingLibrary;
import jcuda.compat.sparse.internal.api.CusparseApi;
import jcuda.compat.sparse.internal.library.CusparseLibrary;

/** cuSPARSE's conversions, products and sums, as plain loops. */
public final class CpuCusparse extends SiblingLibrary {
    public CpuCusparse() {
        super(
                CusparseLibrary.INSTANCE,
                List.of(12, 5, 4),
                LibraryHandle.class,
                MatrixDescription.class,
                SparseOperand.class,
                DenseOperand.class,
                SparseVectorRoutines.class,
                MatrixProducts.class,
                SparseResults.class,
                FormatConversions.class,
                BlockFormats.class,
                BlockProducts.class,
                Pruning.class,
                Sorting.class,
                TriangularSolves.class);
    }

    /** The functions that CUDA has dropped are not in the interface, and run on those that are. */
    @Override
    public boolean has(String function) {
        return super.has(function)
                || Stream.of(CusparseApi.class.getMethods())
                        .map(Method::getName)
                        .noneMatch(function::equals);
    }
}
