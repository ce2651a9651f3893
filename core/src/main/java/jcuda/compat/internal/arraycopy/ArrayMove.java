package jcuda.compat.internal.arraycopy;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.shape.Shape;

/** A copy between a Java array and native memory, each in a shape of its own, that can be run in parts. */
public record ArrayMove(Object array, long offset, Shape arrayShape, Shape nativeShape, boolean toNative) {
    /** Returns {@link #run} for one origin. */
    public SlicedCopy.Copier at(long origin) {
        return (from, to) -> run(origin, from, to);
    }

    /**
     * Copies the positions from {@code from} up to {@code to}, which are less than 2 GiB apart.
     *
     * @param origin the address that the native shape counts from
     */
    public void run(long origin, long from, long to) {
        long position = from;
        while (position < to) {
            int bytes = (int)
                    Math.min(to - position, Math.min(arrayShape.restOfRow(position), nativeShape.restOfRow(position)));
            long inArray = offset + arrayShape.offsetOf(position);
            long inMemory = origin + nativeShape.offsetOf(position);
            if (toNative) {
                memory().copyFromArray(array, inArray, inMemory, bytes);
            } else {
                memory().copyToArray(inMemory, array, inArray, bytes);
            }
            position += bytes;
        }
    }
}
