package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;

import java.util.Arrays;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The routines on a sparse vector and a dense one. Most touch the dense one only at the other's indices. */
final class SparseVectorRoutines {
    private SparseVectorRoutines() {}

    @Implements("cusparseGather")
    static void gather(Call call, long y, long x) {
        SparseOperand.of(x).putValues(call, gathered(call, x, y));
    }

    @Implements("cusparseScatter")
    static void scatter(Call call, long x, long y) {
        scatter(call, x, y, SparseOperand.of(x).values(call));
    }

    @Implements("cusparseAxpby")
    static void axpby(Call call, long alpha, long x, long beta, long y) {
        DenseOperand target = DenseOperand.of(y);
        Dense old = target.read(call);
        int[] indices = SparseOperand.of(x).indices(call);
        Dense spread = Dense.of(new Entries(
                old.rows(),
                1,
                indices,
                new int[indices.length],
                SparseOperand.of(x).values(call)));
        Values sum = spread.values()
                .plus(
                        call.scalar("alpha", target.type.scale(), alpha),
                        call.scalar("beta", target.type.scale(), beta),
                        old.values());
        target.write(call, new Dense(old.rows(), 1, sum));
    }

    @Implements("cusparseRot")
    static void rotate(Call call, long cosine, long sine, long x, long y) {
        SparseOperand sparse = SparseOperand.of(x);
        Values c = call.scalar("c", sparse.type().scale(), cosine);
        Values s = call.scalar("s", sparse.type().scale(), sine);
        Values ofX = sparse.values(call);
        Values ofY = gathered(call, x, y);
        sparse.putValues(call, ofX.plus(c, s, ofY));
        scatter(call, x, y, ofY.plus(c, s.times(Values.of(-1)), ofX));
    }

    @Implements("cusparseSpVV")
    static void dot(Call call, int operation, long x, long y, long result, int type, long workspace) {
        Values stored = SparseOperand.of(x).values(call);
        Values ofX = operation == CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE ? stored.conjugate() : stored;
        Values ofY = gathered(call, x, y);
        Values sum = new Values(1, ofX.isComplex());
        for (int i = 0; i < ofX.size(); i++) {
            sum.addProduct(0, ofX, i, ofY, i);
        }
        call.putScalar("the result", Element.of(type), result, sum);
    }

    private static Values gathered(Call call, long x, long y) {
        Element type = DenseOperand.of(y).type;
        long[] places = places(call, x, y);
        Values values = new Values(places.length, type.isComplex());
        for (int i = 0; i < places.length; i++) {
            type.read(places[i], values, i, 1);
        }
        return values;
    }

    private static void scatter(Call call, long x, long y, Values values) {
        Element type = DenseOperand.of(y).type;
        long[] places = places(call, x, y);
        for (int i = 0; i < places.length; i++) {
            type.write(places[i], values, i, 1);
        }
    }

    private static long[] places(Call call, long x, long y) {
        DenseOperand dense = DenseOperand.of(y);
        int[] indices = Entries.within(
                "an index", SparseOperand.of(x).indices(call), (int) Math.min(dense.rows, Integer.MAX_VALUE));
        int bytes = dense.type.bytes();
        long storage = call.device(
                "the dense vector", dense.values, Arrays.stream(indices).max().orElse(-1) + 1L, bytes);
        return Arrays.stream(indices)
                .mapToLong(index -> storage + (long) index * bytes)
                .toArray();
    }
}
