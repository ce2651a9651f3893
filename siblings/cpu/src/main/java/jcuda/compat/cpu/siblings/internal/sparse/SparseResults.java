package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The sums and products of two sparse matrices. Each step computes what it gives anew. */
final class SparseResults {
    /** The objects in which a GPU keeps an analysis. Here they keep only a product's number of multiplications. */
    static final HandleTable<AtomicLong> STATES = new HandleTable<>("descriptor", Status.INVALID_VALUE);

    private static final int BUFFER_BYTES = 8;

    private SparseResults() {}

    @Implements({"cusparse{SpGEMM,SpSV,SpSM}_createDescr", "cusparseCreatePruneInfo"})
    static void create(long descriptor) {
        Host.putLong(descriptor, STATES.add(new AtomicLong()));
    }

    @Implements({"cusparse{SpGEMM,SpSV,SpSM}_destroyDescr", "cusparseDestroyPruneInfo"})
    static void destroy(long descriptor) {
        STATES.remove(descriptor);
    }

    @Implements("cusparseSpGEMM_workEstimation")
    static void estimateWork(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long state,
            long size,
            long buffer) {
        if (!giveSize(state, size, buffer)) {
            int[] offsets = SparseOperand.of(b).read(call).offsets();
            int[] inner = SparseOperand.of(a).read(call).col;
            STATES.get(state)
                    .set(Arrays.stream(Entries.within("a column of A", inner, offsets.length - 1))
                            .mapToLong(k -> offsets[k + 1] - offsets[k])
                            .sum());
        }
    }

    @Implements("cusparseSpGEMM_getNumProducts")
    static void countMultiplications(long state, long count) {
        Host.putLong(count, STATES.get(state).get());
    }

    @Implements("cusparseSpGEMM_estimateMemory")
    static void estimateMemory(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long state,
            float chunk,
            long size,
            long buffer,
            long computeSize) {
        giveSize(state, size, buffer);
        Host.putLong(computeSize, BUFFER_BYTES);
    }

    @Implements("cusparseSpGEMM_compute")
    static void compute(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long state,
            long size,
            long buffer) {
        if (!giveSize(state, size, buffer)) {
            SparseOperand.of(c).prepare(call, product(call, opA, opB, a, b));
        }
    }

    @Implements({"cusparseSpGEMM_copy", "cusparseSpGEMMreuse_compute"})
    static void copy(
            Call call,
            int opA,
            int opB,
            long alpha,
            long a,
            long b,
            long beta,
            long c,
            int type,
            int algorithm,
            long state) {
        STATES.get(state);
        SparseOperand result = SparseOperand.of(c);
        Entries product = product(call, opA, opB, a, b);
        Values kept = call.scalar("beta", Element.of(type), beta);
        Values old = kept.isZero(0) ? product.values : result.values(call);
        StatusException.require(old.size() == product.size(), "C has another number of entries than the product");
        result.write(call, product.with(product.values.plus(call.scalar("alpha", Element.of(type), alpha), kept, old)));
    }

    @Implements("cusparseSpGEMMreuse_workEstimation")
    static void estimateReusedWork(
            Call call, int opA, int opB, long a, long b, long c, int algorithm, long state, long size, long buffer) {
        giveSize(state, size, buffer);
    }

    @Implements("cusparseSpGEMMreuse_nnz")
    static void countReused(
            Call call,
            int opA,
            int opB,
            long a,
            long b,
            long c,
            int algorithm,
            long state,
            long size2,
            long buffer2,
            long size3,
            long buffer3,
            long size4,
            long buffer4) {
        giveSize(state, size3, buffer3);
        giveSize(state, size4, buffer4);
        compute(call, opA, opB, 0, a, b, 0, c, 0, algorithm, state, size2, buffer2);
    }

    @Implements("cusparseSpGEMMreuse_copy")
    static void copyReused(
            Call call, int opA, int opB, long a, long b, long c, int algorithm, long state, long size, long buffer) {
        if (!giveSize(state, size, buffer)) {
            Entries product = product(call, opA, opB, a, b);
            SparseOperand.of(c).write(call, product.with(new Values(product.size(), false)));
        }
    }

    @Implements("cusparseXcsrgeam2Nnz")
    static void countSum(
            Call call,
            int m,
            int n,
            long descrA,
            int nnzA,
            long offsetsA,
            long indicesA,
            long descrB,
            int nnzB,
            long offsetsB,
            long indicesB,
            long descrC,
            long offsetsC,
            long count,
            long workspace) {
        Entries a = CsrArrays.pattern(descrA, offsetsA, indicesA).read(call, m, n);
        Entries b = CsrArrays.pattern(descrB, offsetsB, indicesB).read(call, m, n);
        CsrArrays.pattern(descrC, offsetsC, 0).writeOffsets(call, a.plus(b), count);
    }

    @Implements("cusparse{S,D,C,Z}csrgeam2")
    static void sum(
            Call call,
            int m,
            int n,
            long alpha,
            long descrA,
            int nnzA,
            long valuesA,
            long offsetsA,
            long indicesA,
            long beta,
            long descrB,
            int nnzB,
            long valuesB,
            long offsetsB,
            long indicesB,
            long descrC,
            long valuesC,
            long offsetsC,
            long indicesC,
            long workspace) {
        Entries a = CsrArrays.of(call, descrA, valuesA, offsetsA, indicesA).read(call, m, n);
        Entries b = CsrArrays.of(call, descrB, valuesB, offsetsB, indicesB).read(call, m, n);
        Entries scaledA = a.with(a.values.times(call.scalar("alpha", call.element(), alpha)));
        Entries scaledB = b.with(b.values.times(call.scalar("beta", call.element(), beta)));
        CsrArrays.of(call, descrC, valuesC, offsetsC, indicesC).write(call, scaledA.plus(scaledB));
    }

    private static Entries product(Call call, int opA, int opB, long a, long b) {
        if (opA != CUSPARSE_OPERATION_NON_TRANSPOSE || opB != CUSPARSE_OPERATION_NON_TRANSPOSE) {
            throw Status.NOT_SUPPORTED.because("this product does not transpose its operands");
        }
        return SparseOperand.of(a).read(call).times(SparseOperand.of(b).read(call));
    }

    /** Returns whether the call only asks for the size. */
    private static boolean giveSize(long state, long size, long buffer) {
        STATES.get(state);
        if (buffer == 0) {
            Host.putLong(size, BUFFER_BYTES);
        }
        return buffer == 0;
    }
}
