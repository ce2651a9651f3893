package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_ROW;

import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.internal.shape.Shape;

/** The descriptor of a dense matrix, or of a vector, which is a matrix of one column. */
final class DenseOperand {
    private static final HandleTable<DenseOperand> HANDLES =
            new HandleTable<>("dense descriptor", Status.INVALID_VALUE);

    final Element type;
    final long rows;
    final long cols;
    private final long leading;
    private final int order;
    volatile long values;
    volatile int batchCount = 1;
    private volatile long batchStride;

    DenseOperand(Element type, long rows, long cols, long leading, long values, int order) {
        StatusException.require(rows >= 0 && cols >= 0, "a size is negative");
        StatusException.requireWithin("the order", order, CUSPARSE_ORDER_COL, CUSPARSE_ORDER_ROW);
        StatusException.require(
                leading >= (order == CUSPARSE_ORDER_COL ? rows : cols), "the leading dimension is too small");
        this.type = type;
        this.rows = rows;
        this.cols = cols;
        this.leading = leading;
        this.values = values;
        this.order = order;
    }

    static DenseOperand byColumns(Call call, long rows, long cols, long leading, long values) {
        return new DenseOperand(call.element(), rows, cols, leading, values, CUSPARSE_ORDER_COL);
    }

    static DenseOperand of(long descriptor) {
        return HANDLES.get(descriptor);
    }

    Dense read(Call call) {
        return read(call, 0);
    }

    Dense read(Call call, int batch) {
        long storage = storage(call, batch);
        Dense stored = Dense.zeros(Call.size("a size", length()), Call.size("a size", lines()), type.isComplex());
        for (int line = 0; line < stored.cols() && stored.rows() > 0; line++) {
            type.read(storage + line * leading * type.bytes(), stored.values(), stored.at(0, line), stored.rows());
        }
        return order == CUSPARSE_ORDER_COL ? stored : stored.transposed();
    }

    void write(Call call, Dense matrix) {
        write(call, 0, matrix);
    }

    void write(Call call, int batch, Dense matrix) {
        StatusException.require(matrix.rows() == rows && matrix.cols() == cols, "the result has another shape");
        long storage = storage(call, batch);
        Dense stored = order == CUSPARSE_ORDER_COL ? matrix : matrix.transposed();
        for (int line = 0; line < stored.cols() && stored.rows() > 0; line++) {
            type.write(storage + line * leading * type.bytes(), stored.values(), stored.at(0, line), stored.rows());
        }
    }

    private long storage(Call call, int batch) {
        long span = length() == 0 || lines() == 0
                ? 0
                : Shape.pitched(length(), lines(), leading).end();
        return call.device("a dense operand", values + batch * batchStride * type.bytes(), span, type.bytes());
    }

    private long length() {
        return order == CUSPARSE_ORDER_COL ? rows : cols;
    }

    private long lines() {
        return order == CUSPARSE_ORDER_COL ? cols : rows;
    }

    @Implements("cusparseCreate{,Const}DnVec")
    static void createVector(long descriptor, long size, long values, int type) {
        create(descriptor, size, 1, size, values, type, CUSPARSE_ORDER_COL);
    }

    @Implements("cusparseCreate{,Const}DnMat")
    static void create(long descriptor, long rows, long cols, long leading, long values, int type, int order) {
        Host.putLong(descriptor, HANDLES.add(new DenseOperand(Element.of(type), rows, cols, leading, values, order)));
    }

    @Implements("cusparseDestroyDn{Vec,Mat}")
    static void destroy(long descriptor) {
        HANDLES.remove(descriptor);
    }

    @Implements("cusparse{,Const}DnVecGet")
    static void getVector(long descriptor, long size, long values, long type) {
        Host.putLong(size, of(descriptor).rows);
        getValues(descriptor, values);
        Host.putInt(type, of(descriptor).type.dataType());
    }

    @Implements("cusparse{,Const}DnMatGet")
    static void get(long descriptor, long rows, long cols, long leading, long values, long type, long order) {
        getVector(descriptor, rows, values, type);
        Host.putLong(cols, of(descriptor).cols);
        Host.putLong(leading, of(descriptor).leading);
        Host.putInt(order, of(descriptor).order);
    }

    @Implements({"cusparse{,Const}DnVecGetValues", "cusparse{,Const}DnMatGetValues"})
    static void getValues(long descriptor, long values) {
        Host.putLong(values, of(descriptor).values);
    }

    @Implements("cusparseDn{Vec,Mat}SetValues")
    static void setValues(long descriptor, long values) {
        of(descriptor).values = values;
    }

    @Implements("cusparseDnMatSetStridedBatch")
    static void setBatch(long descriptor, int count, long stride) {
        StatusException.require(count > 0 && stride >= 0, "the count must be positive, and the stride not negative");
        of(descriptor).batchCount = count;
        of(descriptor).batchStride = stride;
    }

    @Implements("cusparseDnMatGetStridedBatch")
    static void getBatch(long descriptor, long count, long stride) {
        Host.putInt(count, of(descriptor).batchCount);
        Host.putLong(stride, of(descriptor).batchStride);
    }
}
