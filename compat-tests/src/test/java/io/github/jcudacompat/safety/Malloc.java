package io.github.jcudacompat.safety;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Structure;

/** Asks glibc what the process has allocated. Unlike resident memory, that leaves out the gaps between blocks. */
final class Malloc {
    private static final int MAPPED_BYTES = 4;
    private static final int ARENA_BYTES_IN_USE = 7;

    /** C's {@code struct mallinfo2}. */
    @Structure.FieldOrder("counts")
    public static final class Statistics extends Structure implements Structure.ByValue {
        public long[] counts = new long[10];
    }

    private interface Glibc extends Library {
        Statistics mallinfo2();
    }

    private static final Glibc GLIBC = Native.load(Platform.C_LIBRARY_NAME, Glibc.class);

    private Malloc() {}

    static long bytesInUse() {
        long[] counts = GLIBC.mallinfo2().counts;
        return counts[MAPPED_BYTES] + counts[ARENA_BYTES_IN_USE];
    }
}
