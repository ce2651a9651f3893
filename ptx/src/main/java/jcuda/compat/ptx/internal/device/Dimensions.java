package jcuda.compat.ptx.internal.device;

/** The size of a grid in blocks, or of a block in threads. Each number is at least 1. */
public record Dimensions(int x, int y, int z) {
    public long count() {
        return (long) x * y * z;
    }

    /** The coordinates of the element with this number, as CUDA's tools write them. */
    public String coordinatesOf(long number) {
        return "(" + number % x + "," + number / x % y + "," + number / x / y + ")";
    }
}
