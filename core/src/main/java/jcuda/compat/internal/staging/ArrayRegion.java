package jcuda.compat.internal.staging;

/**
 * The part of a primitive array that a call touches. Its range has been checked.
 *
 * @param offset the byte of the array that the shape counts from
 */
public record ArrayRegion(Object array, int elementBytes, long offset, Shape shape) {
    /** Copies the region to the same offsets from a native address. The gaps between its rows are left alone. */
    public void mirrorTo(long address) {
        mirror(address, true);
    }

    /** The reverse of {@link #mirrorTo}. */
    public void fillFromMirror(long address) {
        mirror(address, false);
    }

    /** Whether every row consists of whole elements, so that no two threads would have to share one. */
    boolean isAligned() {
        return (offset | shape.start() | shape.width() | shape.pitch() | shape.planePitch()) % elementBytes == 0;
    }

    private void mirror(long address, boolean toNative) {
        if (shape.isEmpty()) {
            return;
        }
        Shape merged = shape.merged();
        Move move = new Move(array, offset, merged, address, merged, toNative);
        long bytes = merged.bytes();
        if (bytes <= Job.MAX_SLICE_BYTES) {
            move.run(0, bytes);
        } else {
            Crew.start(move, 0, bytes, isAligned() && Crew.isWorthwhile(bytes)).finish();
        }
    }
}
