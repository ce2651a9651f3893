package jcuda.compat.internal.arraycopy;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.shape.Shape;

/**
 * The part of a primitive array that a call touches. Its range has been checked.
 *
 * @param offset the byte of the array that the shape counts from
 */
public record ArrayRegion(Object array, int elementBytes, long offset, Shape shape) {
    private static final int BLOCK_BYTES = 2 << 20;

    /** Copies the region to the same offsets from a native address. The gaps between its rows are left alone. */
    public void mirrorTo(long address) {
        mirror(address, true);
    }

    /** The reverse of {@link #mirrorTo}. */
    public void fillFromMirror(long address) {
        mirror(address, false);
    }

    /** Whether every row consists of whole elements, so that no two threads would have to share one. */
    public boolean isAligned() {
        return (offset | shape.start() | shape.width() | shape.pitch() | shape.planePitch()) % elementBytes == 0;
    }

    /** Whether a thread that copies this many of its bytes at once writes past its caches. */
    public boolean bypassesCaches(int bytes) {
        return memory().bypassesCaches((int) Math.min(shape.merged().width(), bytes)) && isAligned();
    }

    /** Copies it to or from native memory of a shape that has as many bytes. */
    public void copy(long address, Shape nativeShape, boolean toNative) {
        ArrayMove move = new ArrayMove(array, offset, shape.merged(), nativeShape, toNative);
        long bytes = nativeShape.bytes();
        if (bytes < CopyThreads.MIN_SHARED_BYTES) {
            move.run(address, 0, bytes);
        } else {
            copyInSlices(bytes, isAligned(), move.at(address));
        }
    }

    /** The copy to or from native memory in which its rows lie without gaps. */
    public ArrayMove packedMove(boolean toNative) {
        return new ArrayMove(array, offset, shape.merged(), Shape.linear(shape.bytes()), toNative);
    }

    /** Copies it to a region of another array that has as many bytes. */
    public void copyTo(ArrayRegion target) {
        long bytes = shape.bytes();
        ArrayMove read = packedMove(true);
        ArrayMove write = target.packedMove(false);
        boolean aligned = isAligned() && target.isAligned();
        if (aligned
                && array.getClass() == target.array.getClass()
                && read.arrayShape().width() == bytes
                && write.arrayShape().width() == bytes) {
            copyInSlices(
                    bytes,
                    true,
                    (from, to) -> System.arraycopy(
                            array,
                            indexOf(from),
                            target.array,
                            target.indexOf(from),
                            (int) (to - from) / elementBytes));
            return;
        }
        copyInSlices(bytes, aligned, (from, to) -> {
            try (Frame frame = Frame.open()) {
                long origin = frame.allocate(to - from) - from;
                read.run(origin, from, to);
                write.run(origin, from, to);
            }
        });
    }

    private int indexOf(long position) {
        return (int) ((offset + shape.start() + position) / elementBytes);
    }

    private void mirror(long address, boolean toNative) {
        if (!shape.isEmpty()) {
            copy(address, shape.merged(), toNative);
        }
    }

    private static void copyInSlices(long bytes, boolean aligned, SlicedCopy.Copier copier) {
        Blocks blocks = Blocks.of(Shape.linear(bytes), BLOCK_BYTES);
        CopyThreads threads = CopyThreads.shared();
        int helpers = threads.helpersFor(bytes, aligned);
        SlicedCopy sliced = new SlicedCopy(block -> copier, blocks, SlicedCopy.Cut.CONTIGUOUS, helpers + 1);
        try (CopyThreads.Assignment assignment = threads.begin(sliced, helpers)) {
            assignment.release(blocks.count());
            for (int block = 0; block < blocks.count(); block++) {
                while (!sliced.hasFinished(block)) {
                    assignment.work();
                }
            }
        }
    }
}
