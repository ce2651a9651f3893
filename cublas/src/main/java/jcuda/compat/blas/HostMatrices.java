package jcuda.compat.blas;

import java.lang.reflect.Array;

/** Rearranges a matrix that lies in Java arrays of any primitive type. */
final class HostMatrices {
    /** A tile of the source and one of the target stay in the cache together. */
    private static final int TILE = 32;

    private HostMatrices() {}

    /** Takes a matrix in one layout, and returns it in the other. */
    static <A> A rearranged(Class<A> arrayType, A source, Layout layout, int rows, int columns) {
        int lines = layout == Layout.ROW_MAJOR ? rows : columns;
        int length = layout == Layout.ROW_MAJOR ? columns : rows;
        A target = allocate(arrayType, (long) lines * length);
        for (int top = 0; top < lines; top += Math.min(TILE, lines - top)) {
            for (int place = 0; place < length; place++) {
                for (int line = top; line - top < TILE && line < lines; line++) {
                    System.arraycopy(source, line * length + place, target, place * lines + line, 1);
                }
            }
        }
        return target;
    }

    static <A> A joined(Class<A> arrayType, A[] rows, int columns) {
        A flat = allocate(arrayType, (long) rows.length * columns);
        for (int row = 0; row < rows.length; row++) {
            if (Array.getLength(rows[row]) != columns) {
                throw new IllegalArgumentException(
                        "Row " + row + " has " + Array.getLength(rows[row]) + " elements, and not " + columns);
            }
            System.arraycopy(rows[row], 0, flat, row * columns, columns);
        }
        return flat;
    }

    static <A> A[] split(Class<A> arrayType, A flat, int rows, int columns) {
        @SuppressWarnings("unchecked") // It is an array of arrays of that element type.
        A[] result = (A[]) Array.newInstance(arrayType.getComponentType(), rows, columns);
        for (int row = 0; row < rows; row++) {
            System.arraycopy(flat, row * columns, result[row], 0, columns);
        }
        return result;
    }

    private static <A> A allocate(Class<A> arrayType, long length) {
        if (length > Integer.MAX_VALUE) {
            throw new IllegalArgumentException("No array can hold " + length + " elements. Copy the matrix in blocks.");
        }
        return arrayType.cast(Array.newInstance(arrayType.getComponentType(), (int) length));
    }
}
