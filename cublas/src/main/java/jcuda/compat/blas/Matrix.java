package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.Memory;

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

    /** Returns its memory, from its first element to its last. */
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
        Memory<A> part = height == 0 || width == 0
                ? memory.slice(0, 0)
                : memory.slice(position(row, column), position(height - 1, width - 1) + 1);
        return new Matrix<>(part, height, width, layout, stride);
    }

    @Override
    public String toString() {
        return rows + " x " + columns + (layout == Layout.ROW_MAJOR ? " row-major" : " column-major") + " matrix";
    }

    /** How cuBLAS, which reads columns, gets this matrix from the memory. */
    int operation() {
        return (layout == Layout.COLUMN_MAJOR ? Operation.N : Operation.T).value();
    }

    private long position(long row, long column) {
        return layout == Layout.ROW_MAJOR ? row * stride + column : column * stride + row;
    }

    private static <A> Matrix<A> dense(Memory<A> memory, int rows, int columns, Layout layout, int stride) {
        Matrix<A> matrix = new Matrix<>(memory, rows, columns, layout, Math.max(stride, 1));
        if (rows < 0 || columns < 0 || (long) rows * columns != memory.length()) {
            throw new IllegalArgumentException("The " + memory + " cannot be a " + matrix);
        }
        return matrix;
    }
}
