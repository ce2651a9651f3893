package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.reflect.Array;
import java.util.Objects;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.shape.Footprint;

/**
 * Memory seen as a matrix. It is only a view: it copies nothing, owns nothing, and ends when its memory does.
 *
 * @param <A> {@code float[]} or {@code double[]}
 */
public final class Matrix<A> {
    private final Memory<A> memory;
    private final int rows;
    private final int columns;
    private final Layout layout;
    private final int stride;

    private Matrix(Memory<A> memory, int rows, int columns, Layout layout, int stride) {
        this.memory = memory;
        this.rows = rows;
        this.columns = columns;
        this.layout = layout;
        this.stride = stride;
    }

    /** Sees memory of just {@code rows * columns} elements as one row after another. */
    public static <A> Matrix<A> rowMajor(Memory<A> memory, int rows, int columns) {
        return dense(memory, rows, columns, Layout.ROW_MAJOR, columns);
    }

    /** Sees memory of just {@code rows * columns} elements as one column after another. */
    public static <A> Matrix<A> columnMajor(Memory<A> memory, int rows, int columns) {
        return dense(memory, rows, columns, Layout.COLUMN_MAJOR, rows);
    }

    /** Allocates a row-major matrix that holds a copy of the rows. Closing its {@link #memory} frees it. */
    public static <A> Matrix<A> upload(Device device, A[] rows) {
        @SuppressWarnings("unchecked") // Only arrays of numbers get further, and those have no subclasses.
        Class<A> arrayType = (Class<A>) rows.getClass().getComponentType();
        Region.elementBytesOf(arrayType);
        int columns = rows.length == 0 ? 0 : Array.getLength(rows[0]);
        return rowMajor(device.upload(HostMatrices.joined(arrayType, rows, columns)), rows.length, columns);
    }

    /**
     * Returns its memory, from its first element to its last. That of a block may have other elements between. It then
     * serves for its address, but is refused as a vector and by {@code fill}.
     */
    public Memory<A> memory() {
        return memory;
    }

    /** Returns the number of its rows. */
    public int rows() {
        return rows;
    }

    /** Returns the number of its columns. */
    public int columns() {
        return columns;
    }

    /** Returns which of its elements lie side by side. */
    public Layout layout() {
        return layout;
    }

    /** Returns the elements from one row to the next, or one column if it is column-major: its leading dimension. */
    public int stride() {
        return stride;
    }

    /** Returns its transpose, which is the same memory in the other layout. */
    public Matrix<A> transposed() {
        return new Matrix<>(
                memory, columns, rows, layout == Layout.ROW_MAJOR ? Layout.COLUMN_MAJOR : Layout.ROW_MAJOR, stride);
    }

    /** Returns the part with that corner and size. This is also the way to leave out the padding of a matrix. */
    public Matrix<A> block(int row, int column, int height, int width) {
        if (row < 0 || column < 0 || height < 0 || width < 0 || height > rows - row || width > columns - column) {
            throw new IndexOutOfBoundsException(
                    "A %d x %d block at (%d, %d) is outside the %s".formatted(height, width, row, column, this));
        }
        Region<A> whole = FacadeAccess.INSTANCE.regionOf(memory);
        Region<A> span = height == 0 || width == 0
                ? whole.slice(0, 0, 1)
                : whole.slice(position(row, column), position(height - 1, width - 1) + 1, 1);
        Memory<A> part = FacadeAccess.INSTANCE.partOf(
                memory, span.length() > (long) height * width ? span.spanningOthers() : span);
        return new Matrix<>(part, height, width, layout, stride);
    }

    /** Returns one row as a vector. */
    public Memory<A> row(int row) {
        return line(Objects.checkIndex(row, rows), columns, !isColumnMajor());
    }

    /** Returns one column as a vector. */
    public Memory<A> column(int column) {
        return line(Objects.checkIndex(column, columns), rows, isColumnMajor());
    }

    /** Returns a copy of its rows, as in {@code float[][]}. */
    public A[] toRows() {
        return HostMatrices.split(memory.arrayType(), toArray(Layout.ROW_MAJOR), rows, columns);
    }

    /** Returns a copy of its elements in one array, which has the given layout and no padding. */
    public A toArray(Layout ofArray) {
        A stored = elements().toArray();
        return ofArray.equals(layout)
                ? stored
                : HostMatrices.rearranged(memory.arrayType(), stored, layout, rows, columns);
    }

    /** Fills it from an array of just its elements, which has the given layout. */
    public void copyFrom(A array, Layout ofArray) {
        if (Array.getLength(array) != (long) rows * columns) {
            throw new IllegalArgumentException(
                    "An array of " + Array.getLength(array) + " elements does not match the " + this);
        }
        elements()
                .copyFrom(
                        ofArray.equals(layout)
                                ? array
                                : HostMatrices.rearranged(memory.arrayType(), array, ofArray, rows, columns));
    }

    /** Sets all its elements, as {@link Memory#fill(double)} does. */
    public void fill(double value) {
        elements().fill(value);
    }

    @Override
    public String toString() {
        return rows + " x " + columns + (layout == Layout.ROW_MAJOR ? " row-major" : " column-major") + " matrix";
    }

    /** How cuBLAS, which reads columns, gets this matrix from the memory. */
    int operation() {
        return (layout == Layout.COLUMN_MAJOR ? Operation.N : Operation.T).value();
    }

    boolean isColumnMajor() {
        return layout == Layout.COLUMN_MAJOR;
    }

    Footprint footprint() {
        return ownElements().footprint();
    }

    /** Whether each of its elements is the other's at the same row and column. Their shapes agree. */
    boolean hasSameElementsAs(Matrix<?> other) {
        return footprint().equals(other.footprint()) && (layout == other.layout || rows == 1 || columns == 1);
    }

    /** A vector as a matrix, whose {@link #memory} alone does not span it. */
    static <A> Matrix<A> ofColumn(Memory<A> vector) {
        return new Matrix<>(vector, (int) vector.length(), 1, Layout.ROW_MAJOR, strideOf(vector));
    }

    static int strideOf(Memory<?> vector) {
        if (vector.stride() > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("The " + vector + " has too long a stride to stand beside a matrix");
        }
        return (int) vector.stride();
    }

    private Region<A> ownElements() {
        Region<A> span = FacadeAccess.INSTANCE.regionOf(memory);
        return isColumnMajor() ? span.lines(columns, rows, stride) : span.lines(rows, columns, stride);
    }

    private Memory<A> elements() {
        return FacadeAccess.INSTANCE.partOf(memory, ownElements());
    }

    private Memory<A> line(int index, int length, boolean sideBySide) {
        if (length == 0) {
            return memory.slice(0, 0);
        }
        return sideBySide ? memory.slice((long) index * stride, length) : memory.slice(index, length, stride);
    }

    private long position(long row, long column) {
        return layout == Layout.ROW_MAJOR ? row * stride + column : column * stride + row;
    }

    private static <A> Matrix<A> dense(Memory<A> memory, int rows, int columns, Layout layout, int stride) {
        Matrix<A> matrix = new Matrix<>(memory, rows, columns, layout, Math.max(stride, 1));
        if (rows < 0 || columns < 0 || (long) rows * columns != memory.length()) {
            throw new IllegalArgumentException("The " + memory + " cannot be a " + matrix);
        }
        FacadeAccess.INSTANCE.regionOf(memory).requireContiguous("a matrix");
        return matrix;
    }
}
