package jcuda.compat.internal.staging;

/**
 * The part of a primitive array that a call touches. Its range has been checked.
 *
 * @param offset the byte of the array that the shape counts from
 */
public record ArrayRegion(Object array, int elementBytes, long offset, Shape shape) {
    private static final int MIRROR_BLOCK_BYTES = 2 << 20;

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
        Move move = new Move(array, offset, merged, merged, toNative);
        long bytes = merged.bytes();
        if (bytes <= Job.MAX_SLICE_BYTES) {
            move.run(address, 0, bytes);
            return;
        }
        Blocks blocks = Blocks.of(Shape.linear(bytes), MIRROR_BLOCK_BYTES);
        Crew crew = Crew.shared();
        int helpers = crew.helpersFor(this);
        Job job = new Job(move, blocks, block -> address, Job.Cut.CONTIGUOUS, helpers + 1);
        try (Crew.Shift shift = crew.begin(job, helpers)) {
            shift.release(blocks.count());
            for (int block = 0; block < blocks.count(); block++) {
                while (!job.hasFinished(block)) {
                    shift.work();
                }
            }
        }
    }
}
