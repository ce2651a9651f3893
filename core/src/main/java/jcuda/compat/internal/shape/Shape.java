package jcuda.compat.internal.shape;

/**
 * The bytes that one end of a copy touches: planes of rows, counted from some base address. A position is an index into
 * those bytes, as if there were no gaps between them; an offset is a distance from the base.
 *
 * <p>The numbers are C sizes, so a negative one stands for a huge one.
 *
 * @param contained whether each row ends within its pitch, and the rows within their plane
 */
public record Shape(long start, long width, long rows, long pitch, long planes, long planePitch, boolean contained) {
    /** Stands for any size that a {@code long} cannot hold. No array is that large, so a range check fails on it. */
    private static final long TOO_LARGE = Long.MAX_VALUE;

    public static Shape linear(long bytes) {
        return pitched(bytes, 1, bytes);
    }

    public static Shape pitched(long width, long rows, long pitch) {
        return new Shape(0, width, rows, pitch, 1, 0, pitch >= width);
    }

    /** A box without gaps. */
    public static Shape box(long width, long rows, long planes) {
        return new Shape(0, width, rows, width, planes, times(width, rows), true);
    }

    /**
     * This box in memory of the given pitch and rows to a plane, with its corner at a byte, a row and a plane. CUDA
     * takes a pitch or a number of rows of 0 as the least that has room for the box at that corner.
     */
    public Shape within(long rowPitch, long planeRows, long x, long y, long z) {
        long toNextRow = rowPitch == 0 ? plus(x, width) : rowPitch;
        long rowsOfPlane = planeRows == 0 ? plus(y, rows) : planeRows;
        long toNextPlane = times(toNextRow, rowsOfPlane);
        long corner = plus(x, plus(times(y, toNextRow), times(z, toNextPlane)));
        boolean fits = plus(x, width) <= toNextRow && plus(y, rows) <= rowsOfPlane;
        return new Shape(corner, width, rows, toNextRow, planes, toNextPlane, fits);
    }

    /** Multiplies sizes without overflow. */
    public static long times(long a, long b) {
        if (a == 0 || b == 0) {
            return 0;
        }
        return a < 0 || b < 0 || Math.multiplyHigh(a, b) != 0 || a * b < 0 ? TOO_LARGE : a * b;
    }

    /** Adds sizes without overflow. */
    public static long plus(long a, long b) {
        return a < 0 || b < 0 || a + b < 0 ? TOO_LARGE : a + b;
    }

    public boolean isEmpty() {
        return width == 0 || rows == 0 || planes == 0;
    }

    /** The offset just past the last byte. */
    public long end() {
        return isEmpty() ? 0 : plus(start, plus(times(lastIndex(planes), planePitch), planeSpan()));
    }

    /** The number of positions. */
    public long bytes() {
        return times(width, times(rows, planes));
    }

    /** The same bytes in as few rows as possible. Rows or planes that touch or overlap become one span. */
    public Shape merged() {
        boolean rowsJoin = rows == 1 || pitch <= width;
        boolean planesOverlap = planes > 1 && planePitch < planeSpan();
        if (planesOverlap || (rowsJoin && (planes == 1 || planePitch == planeSpan()))) {
            return new Shape(start, end() - start, 1, 0, 1, 0, contained);
        }
        if (rowsJoin) {
            return new Shape(start, planeSpan(), planes, planePitch, 1, 0, contained);
        }
        return planePitch == times(rows, pitch)
                ? new Shape(start, width, times(rows, planes), pitch, 1, 0, contained)
                : this;
    }

    public long offsetOf(long position) {
        if (position < width) {
            return start + position;
        }
        long row = position / width;
        return start + row / rows * planePitch + row % rows * pitch + position % width;
    }

    /** The bytes from a position to the end of its row. */
    public long restOfRow(long position) {
        return width - (position < width ? position : position % width);
    }

    private long planeSpan() {
        return plus(times(lastIndex(rows), pitch), width);
    }

    private static long lastIndex(long count) {
        return count < 0 ? TOO_LARGE : count - 1;
    }
}
