package jcuda.compat.sparse.internal.rebuilt;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcusparse.cusparseMatrixType.CUSPARSE_MATRIX_TYPE_GENERAL;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_NON_TRANSPOSE;
import static jcuda.jcusparse.cusparseOperation.CUSPARSE_OPERATION_TRANSPOSE;
import static jcuda.jcusparse.cusparseOrder.CUSPARSE_ORDER_COL;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_INVALID_VALUE;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED;
import static jcuda.jcusparse.cusparseStatus.CUSPARSE_STATUS_SUCCESS;

import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongToIntFunction;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.arguments.DataTypes;
import jcuda.compat.internal.arguments.DeviceScratch;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.shape.Shape;
import jcuda.compat.sparse.internal.api.CusparseApi;
import jcuda.compat.sparse.internal.arguments.CusparseScalars;
import jcuda.compat.sparse.internal.backend.CusparseBackend;
import org.jspecify.annotations.Nullable;

/** The calls that make up one dropped function, with the descriptors and the memory that last as long. */
final class Steps {
    final CusparseApi api = CusparseBackend.API.get();
    final Frame frame;
    final long handle;
    final DeviceScratch scratch;
    final AlignedOperands aligned;

    /** Ends the function with a status. */
    static final class Failed extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int status;

        Failed(int status, @Nullable String explanation) {
            super(explanation, null, false, false);
            this.status = status;
        }
    }

    private Steps(Frame frame, long handle) {
        this.frame = frame;
        this.handle = handle;
        this.scratch =
                new DeviceScratch(frame, CusparseScalars.INSTANCE.stream().ask(frame, handle));
        this.aligned = new AlignedOperands(scratch);
    }

    /** Returns the status of the first step that fails. */
    static int run(long handle, Consumer<Steps> body) {
        try (Frame frame = Frame.open()) {
            Steps steps = new Steps(frame, handle);
            body.accept(steps);
            steps.aligned.writeBack();
            return CUSPARSE_STATUS_SUCCESS;
        } catch (Failed failed) {
            if (failed.getMessage() != null) {
                LastExplanation.leave(failed.getMessage());
            }
            return failed.status;
        }
    }

    static void check(int status) {
        if (status != CUSPARSE_STATUS_SUCCESS) {
            throw new Failed(status, LastExplanation.take());
        }
    }

    static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new Failed(CUSPARSE_STATUS_INVALID_VALUE, otherwise);
        }
    }

    static void requireSizes(int... sizes) {
        for (int size : sizes) {
            require(size >= 0, "a size is negative");
        }
    }

    static void requireLeading(String name, int leading, int rows) {
        if (leading < Math.max(rows, 1)) {
            throw new Failed(
                    CUSPARSE_STATUS_INVALID_VALUE, name + " is " + leading + ", but the matrix has " + rows + " rows");
        }
    }

    /** Returns whether the operation transposes. */
    static boolean transposes(int operation) {
        require(
                operation >= CUSPARSE_OPERATION_NON_TRANSPOSE && operation <= CUSPARSE_OPERATION_CONJUGATE_TRANSPOSE,
                "an operation is no cusparseOperation");
        return operation != CUSPARSE_OPERATION_NON_TRANSPOSE;
    }

    /** The generic API refuses to conjugate real numbers. */
    static int operationFor(int type, int operation) {
        return transposes(operation) && !DataTypes.isComplex(type) ? CUSPARSE_OPERATION_TRANSPOSE : operation;
    }

    int matrixType(long description) {
        require(description != 0, "a cusparseMatDescr was never created");
        return api.cusparseGetMatType(description);
    }

    /** Returns the index base of a matrix that must be general. */
    int baseOfGeneral(long description) {
        if (matrixType(description) != CUSPARSE_MATRIX_TYPE_GENERAL) {
            throw new Failed(CUSPARSE_STATUS_MATRIX_TYPE_NOT_SUPPORTED, null);
        }
        return api.cusparseGetMatIndexBase(description);
    }

    /** Returns the number that a function stores at the address. */
    long ask(LongToIntFunction function) {
        long slot = frame.slot();
        check(function.applyAsInt(slot));
        return memory().getLong(slot);
    }

    long descriptor(LongToIntFunction create, LongConsumer destroy) {
        long descriptor = ask(create);
        frame.defer(() -> destroy.accept(descriptor));
        return descriptor;
    }

    long vector(int type, long size, long values) {
        return descriptor(made -> api.cusparseCreateDnVec(made, size, values, type), api::cusparseDestroyDnVec);
    }

    /** A matrix of the caller's that is only read. */
    long operand(int type, int rows, int cols, int leading, long values, int order) {
        long read =
                aligned.read(values, linesOf(type, rows, cols, leading, order).end());
        return matrix(type, rows, cols, leading, read, order);
    }

    /** One that is written. */
    long result(int type, int rows, int cols, int leading, long values, int order) {
        long updated = aligned.updated(values, linesOf(type, rows, cols, leading, order));
        return matrix(type, rows, cols, leading, updated, order);
    }

    private static Shape linesOf(int type, int rows, int cols, int leading, int order) {
        boolean byColumns = order == CUSPARSE_ORDER_COL;
        return Shape.pitched(bytes(type, byColumns ? rows : cols), byColumns ? cols : rows, bytes(type, leading));
    }

    static long bytes(int type, long elements) {
        return elements * DataTypes.sizeOf(type);
    }

    private long matrix(int type, int rows, int cols, int leading, long values, int order) {
        return descriptor(
                made -> api.cusparseCreateDnMat(made, rows, cols, leading, values, type, order),
                api::cusparseDestroyDnMat);
    }

    int entriesOf(long sparseMatrix) {
        return (int) ask(count -> api.cusparseSpMatGetSize(sparseMatrix, frame.slot(), frame.slot(), count));
    }

    /** Returns a workspace of the size that the function gives. */
    long workspace(LongToIntFunction size) {
        return scratch.allocate(ask(size));
    }

    long zeros(int type, long count) {
        return scratch.filled(bytes(type, count) / Integer.BYTES, 0);
    }

    /** The scalar 0, where the pointer mode wants it. */
    long zero(int type) {
        return hasScalarsOnDevice() ? zeros(type, 1) : frame.zeroed(DataTypes.sizeOf(type));
    }

    /** The scalar 1, which differs from 0 in one word. */
    long one(int type) {
        long scalar = zero(type);
        if (DataTypes.sizeOfRealPart(type) == Float.BYTES) {
            putWord(scalar, Float.floatToRawIntBits(1));
        } else {
            putWord(scalar + Integer.BYTES, (int) (Double.doubleToRawLongBits(1) >> Integer.SIZE));
        }
        return scalar;
    }

    /** Writes a word of a scalar, where the pointer mode says that it is. */
    void putWord(long address, int value) {
        if (hasScalarsOnDevice()) {
            scratch.fill(address, 1, value);
        } else {
            memory().putInt(address, value);
        }
    }

    private boolean hasScalarsOnDevice() {
        return CusparseScalars.INSTANCE.isDeviceMode(frame, handle);
    }
}
