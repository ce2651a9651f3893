package jcuda.compat.internal.staging;

import jcuda.compat.internal.link.Frame;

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

    /** Copies it to a region of another array that has as many bytes. */
    void copyTo(ArrayRegion target) {
        Shape from = shape.merged();
        Shape to = target.shape.merged();
        long bytes = from.bytes();
        boolean alike = array.getClass() == target.array.getClass()
                && from.width() == bytes
                && to.width() == bytes
                && isAligned()
                && target.isAligned();
        try (Frame frame = Frame.open()) {
            long scratch = alike ? 0 : frame.allocate(Job.MAX_SLICE_BYTES);
            for (long start = 0; start < bytes; start += Job.MAX_SLICE_BYTES) {
                long end = Math.min(start + Job.MAX_SLICE_BYTES, bytes);
                if (alike) {
                    System.arraycopy(
                            array,
                            indexOf(start),
                            target.array,
                            target.indexOf(start),
                            (int) (end - start) / elementBytes);
                } else {
                    new Move(array, offset, from, Shape.linear(bytes), true).run(scratch - start, start, end);
                    new Move(target.array, target.offset, to, Shape.linear(bytes), false)
                            .run(scratch - start, start, end);
                }
            }
        }
    }

    private int indexOf(long position) {
        return (int) ((offset + shape.start() + position) / elementBytes);
    }

    private void mirror(long address, boolean toNative) {
        if (!shape.isEmpty()) {
            copy(address, shape.merged(), toNative);
        }
    }

    /** Copies it to or from native memory of a shape that has as many bytes. */
    void copy(long address, Shape nativeShape, boolean toNative) {
        Move move = new Move(array, offset, shape.merged(), nativeShape, toNative);
        long bytes = nativeShape.bytes();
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
