package jcuda.compat.cpu.siblings.internal.sparse;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcusparse.cusparseFormat.CUSPARSE_FORMAT_BLOCKED_ELL;
import static jcuda.jcusparse.cusparseFormat.CUSPARSE_FORMAT_COO;
import static jcuda.jcusparse.cusparseFormat.CUSPARSE_FORMAT_CSC;
import static jcuda.jcusparse.cusparseFormat.CUSPARSE_FORMAT_CSR;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_32I;
import static jcuda.jcusparse.cusparseIndexType.CUSPARSE_INDEX_64I;
import static jcuda.jcusparse.cusparseSpMatAttribute.CUSPARSE_SPMAT_DIAG_TYPE;
import static jcuda.jcusparse.cusparseSpMatAttribute.CUSPARSE_SPMAT_FILL_MODE;

import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** The descriptor of a sparse matrix, or of a vector, which is a matrix of one column. */
final class SparseOperand {
    private static final HandleTable<SparseOperand> HANDLES =
            new HandleTable<>("sparse descriptor", Status.INVALID_VALUE);
    private static final int VECTOR = 0;

    /** What never changes. The first array has offsets, or in the COO format rows. The second has indices. */
    private record Form(int format, long rows, long cols, int firstType, int secondType, int base, Element type) {}

    private final Form form;
    private final int[] attributes = new int[2];
    private long nnz;
    private long first;
    private long second;
    private long values;
    private int batchCount = 1;
    private long firstStride;
    private long entryStride;
    private @Nullable BlockedEll blocks;

    private SparseOperand(Form form) {
        this.form = form;
    }

    static SparseOperand of(long descriptor) {
        return HANDLES.get(descriptor);
    }

    Element type() {
        return form.type();
    }

    int batchCount() {
        return batchCount;
    }

    int attribute(int attribute) {
        return attributes[attribute];
    }

    /** The indices of a vector, whose length may be more than any array's. */
    int[] indices(Call call) {
        return Entries.within(
                "an index", call.indices("the indices", second, nnz, bytes(form.secondType()), form.base()), (int)
                        Math.min(form.rows(), Integer.MAX_VALUE));
    }

    Values values(Call call) {
        return call.values("the sparse values", type(), values, nnz);
    }

    void putValues(Call call, Values result) {
        putValues(call, 0, result);
    }

    void putValues(Call call, int batch, Values result) {
        call.put("the sparse values", type(), values + batch * entryStride * type().bytes(), result);
    }

    Entries read(Call call) {
        return read(call, 0);
    }

    /** The entries are in the order of their storage. */
    Entries read(Call call, int batch) {
        int rows = Call.size("the rows", form.rows());
        int cols = Call.size("the columns", form.cols());
        if (blocks != null) {
            Values all = call.values("the sparse values", type(), values, nnz);
            return blocks.entries(rows, cols, blockIndices(call, blocks), form.base(), all);
        }
        int firstBytes = bytes(form.firstType());
        int secondBytes = bytes(form.secondType());
        boolean coordinates = form.format() == CUSPARSE_FORMAT_COO;
        long count = coordinates ? nnz : (byColumns() ? cols : rows) + 1L;
        int[] lines = call.indices(
                "the offsets or rows", first + batch * firstStride * firstBytes, count, firstBytes, form.base());
        StatusException.require(
                coordinates || lines[lines.length - 1] == nnz,
                "the last offset does not agree with nnz and the index base");
        int[] major = coordinates ? lines : Entries.linesOf(lines);
        int[] minor =
                call.indices("the indices", second + batch * entryStride * secondBytes, nnz, secondBytes, form.base());
        Values stored = call.values("the sparse values", type(), values + batch * entryStride * type().bytes(), nnz);
        return new Entries(rows, cols, byColumns() ? minor : major, byColumns() ? major : minor, stored);
    }

    /** Takes the result's number of entries, and writes its offsets if there is room for them. */
    void prepare(Call call, Entries result) {
        StatusException.require(
                result.rows == form.rows() && result.cols == form.cols(), "the result has another shape");
        if (blocks != null) {
            return;
        }
        if (form.format() != CUSPARSE_FORMAT_COO && first != 0) {
            call.putIndices(
                    "the offsets",
                    first,
                    (byColumns() ? result.transposed() : result).offsets(),
                    bytes(form.firstType()),
                    form.base());
        }
        nnz = result.size();
    }

    void write(Call call, Entries result) {
        Entries stored = (byColumns() ? result.transposed() : result).sorted();
        prepare(call, result);
        if (blocks != null) {
            putValues(call, blocks.valuesOf(Dense.of(result), blockIndices(call, blocks), form.base()));
            return;
        }
        int[] lines = form.format() == CUSPARSE_FORMAT_COO ? stored.row : stored.offsets();
        call.putIndices("the offsets or rows", first, lines, bytes(form.firstType()), form.base());
        call.putIndices("the indices", second, stored.col, bytes(form.secondType()), form.base());
        putValues(call, stored.values);
    }

    private int[] blockIndices(Call call, BlockedEll layout) {
        return call.indices(
                "the blocks' indices", second, layout.blocks(form.rows()), bytes(form.secondType()), form.base());
    }

    private boolean byColumns() {
        return form.format() == CUSPARSE_FORMAT_CSC;
    }

    private static int bytes(int indexType) {
        return indexType == CUSPARSE_INDEX_64I ? Long.BYTES : Integer.BYTES;
    }

    private static SparseOperand create(long descriptor, Form form, long nnz, long first, long second, long values) {
        StatusException.require(form.rows() >= 0 && form.cols() >= 0 && nnz >= 0, "a size is negative");
        StatusException.require(
                nnz <= Shape.times(form.rows(), form.cols()), "nnz is more than the number of elements");
        StatusException.requireWithin("an index type", form.firstType(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I);
        StatusException.requireWithin("an index type", form.secondType(), CUSPARSE_INDEX_32I, CUSPARSE_INDEX_64I);
        StatusException.requireWithin("the index base", form.base(), 0, 1);
        long handle = HANDLES.add(new SparseOperand(form));
        of(handle).nnz = nnz;
        setPointers(handle, first, second, values);
        Host.putLong(descriptor, handle);
        return of(handle);
    }

    @Implements("cusparseCreate{,Const}SpVec")
    static void createVector(
            long descriptor, long size, long nnz, long indices, long values, int indexType, int base, int type) {
        create(
                descriptor,
                new Form(VECTOR, size, 1, indexType, indexType, base, Element.of(type)),
                nnz,
                0,
                indices,
                values);
    }

    @Implements("cusparseCreate{Csr,Csc,ConstCsr,ConstCsc}")
    static void createCompressed(
            String function,
            long descriptor,
            long rows,
            long cols,
            long nnz,
            long offsets,
            long indices,
            long values,
            int offsetType,
            int indexType,
            int base,
            int type) {
        create(
                descriptor,
                new Form(formatOf(function), rows, cols, offsetType, indexType, base, Element.of(type)),
                nnz,
                offsets,
                indices,
                values);
    }

    @Implements("cusparseCreate{,Const}Coo")
    static void createCoordinates(
            String function,
            long descriptor,
            long rows,
            long cols,
            long nnz,
            long rowIndices,
            long colIndices,
            long values,
            int indexType,
            int base,
            int type) {
        createCompressed(
                function,
                descriptor,
                rows,
                cols,
                nnz,
                rowIndices,
                colIndices,
                values,
                indexType,
                indexType,
                base,
                type);
    }

    @Implements("cusparseCreate{,Const}BlockedEll")
    static void createBlocked(
            long descriptor,
            long rows,
            long cols,
            long blockSize,
            long width,
            long indices,
            long values,
            int indexType,
            int base,
            int type) {
        BlockedEll layout = new BlockedEll(blockSize, width);
        layout.requireFits(rows, cols);
        Form form = new Form(CUSPARSE_FORMAT_BLOCKED_ELL, rows, cols, indexType, indexType, base, Element.of(type));
        create(descriptor, form, Shape.times(rows, width), 0, indices, values).blocks = layout;
    }

    @Implements("cusparseConstBlockedEllGet")
    static void getBlocked(
            long descriptor,
            long rows,
            long cols,
            long blockSize,
            long width,
            long indices,
            long values,
            long indexType,
            long base,
            long type) {
        BlockedEll layout = of(descriptor).blocks;
        if (layout == null) {
            throw Status.INVALID_VALUE.because("the matrix has another format");
        }
        getVector(descriptor, rows, width, indices, values, indexType, base, type);
        Host.putLong(cols, of(descriptor).form.cols());
        Host.putLong(blockSize, layout.blockSize());
        Host.putLong(width, layout.width());
    }

    @Implements("cusparseDestroySp{Vec,Mat}")
    static void destroy(long descriptor) {
        HANDLES.remove(descriptor);
    }

    @Implements("cusparse{,Const}SpVecGet")
    static void getVector(
            long descriptor, long size, long nnz, long indices, long values, long indexType, long base, long type) {
        SparseOperand operand = of(descriptor);
        Host.putLong(size, operand.form.rows());
        Host.putLong(nnz, operand.nnz);
        Host.putLong(indices, operand.second);
        Host.putLong(values, operand.values);
        Host.putInt(indexType, operand.form.secondType());
        Host.putInt(base, operand.form.base());
        Host.putInt(type, operand.type().dataType());
    }

    @Implements("cusparse{Csr,Csc,ConstCsr,ConstCsc}Get")
    static void getCompressed(
            String function,
            long descriptor,
            long rows,
            long cols,
            long nnz,
            long offsets,
            long indices,
            long values,
            long offsetType,
            long indexType,
            long base,
            long type) {
        SparseOperand operand = of(descriptor);
        StatusException.require(operand.form.format() == formatOf(function), "the matrix has another format");
        getVector(descriptor, rows, nnz, indices, values, indexType, base, type);
        Host.putLong(cols, operand.form.cols());
        Host.putLong(offsets, operand.first);
        Host.putInt(offsetType, operand.form.firstType());
    }

    @Implements("cusparse{,Const}CooGet")
    static void getCoordinates(
            String function,
            long descriptor,
            long rows,
            long cols,
            long nnz,
            long rowIndices,
            long colIndices,
            long values,
            long indexType,
            long base,
            long type) {
        getCompressed(
                function,
                descriptor,
                rows,
                cols,
                nnz,
                rowIndices,
                colIndices,
                values,
                indexType,
                indexType,
                base,
                type);
    }

    @Implements("cusparse{Csr,Csc,Coo}SetPointers")
    static void setPointers(long descriptor, long first, long second, long values) {
        of(descriptor).first = first;
        of(descriptor).second = second;
        setValues(descriptor, values);
    }

    @Implements("cusparseSp{Vec,Mat}SetValues")
    static void setValues(long descriptor, long values) {
        of(descriptor).values = values;
    }

    @Implements({"cusparse{,Const}SpVecGetValues", "cusparse{,Const}SpMatGetValues"})
    static void getValues(long descriptor, long values) {
        Host.putLong(values, of(descriptor).values);
    }

    @Implements("cusparseSp{Vec,Mat}GetIndexBase")
    static void getBase(long descriptor, long base) {
        Host.putInt(base, of(descriptor).form.base());
    }

    @Implements("cusparseSpMatGetFormat")
    static void getFormat(long descriptor, long format) {
        Host.putInt(format, of(descriptor).form.format());
    }

    @Implements("cusparseSpMatGetSize")
    static void getSize(long descriptor, long rows, long cols, long nnz) {
        Host.putLong(rows, of(descriptor).form.rows());
        Host.putLong(cols, of(descriptor).form.cols());
        Host.putLong(nnz, of(descriptor).nnz);
    }

    @Implements("cusparseCsrSetStridedBatch")
    static void setBatch(long descriptor, int count, long firstStride, long entryStride) {
        StatusException.require(
                count > 0 && firstStride >= 0 && entryStride >= 0,
                "the count must be positive, and no stride negative");
        of(descriptor).batchCount = count;
        of(descriptor).firstStride = firstStride;
        of(descriptor).entryStride = entryStride;
    }

    @Implements("cusparseCooSetStridedBatch")
    static void setCoordinateBatch(long descriptor, int count, long stride) {
        setBatch(descriptor, count, stride, stride);
    }

    @Implements("cusparseSpMatGetStridedBatch")
    static void getBatch(long descriptor, long count) {
        Host.putInt(count, of(descriptor).batchCount);
    }

    @Implements("cusparseSpMat{Get,Set}Attribute")
    static void attribute(String function, long descriptor, int attribute, long data, long bytes) {
        StatusException.requireWithin("the attribute", attribute, CUSPARSE_SPMAT_FILL_MODE, CUSPARSE_SPMAT_DIAG_TYPE);
        StatusException.require(bytes == Integer.BYTES, "an attribute has 4 bytes");
        if (function.contains("Get")) {
            Host.putInt(data, of(descriptor).attributes[attribute]);
        } else {
            of(descriptor).attributes[attribute] = memory().getInt(Host.checked("the data", data, bytes));
        }
    }

    private static int formatOf(String function) {
        return function.contains("Csr")
                ? CUSPARSE_FORMAT_CSR
                : function.contains("Csc") ? CUSPARSE_FORMAT_CSC : CUSPARSE_FORMAT_COO;
    }
}
