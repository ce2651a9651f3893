package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;

/** A copy between a Java array and native memory, each in a shape of its own, that can be run in parts. */
record Move(Object array, long offset, Shape arrayShape, long address, Shape nativeShape, boolean toNative) {
    /** Copies the positions from {@code from} up to {@code to}, which are less than 2 GiB apart. */
    void run(long from, long to) {
        long position = from;
        while (position < to) {
            int bytes = (int)
                    Math.min(to - position, Math.min(arrayShape.restOfRow(position), nativeShape.restOfRow(position)));
            long inArray = offset + arrayShape.offsetOf(position);
            long inMemory = address + nativeShape.offsetOf(position);
            if (toNative) {
                memory().copyFromArray(array, inArray, inMemory, bytes);
            } else {
                memory().copyToArray(inMemory, array, inArray, bytes);
            }
            position += bytes;
        }
    }
}
