package io.github.jcudacompat.safety;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.Platform;
import com.sun.jna.Structure;
import javax.management.JMException;

/**
 * What glibc says that the process has allocated. Unlike resident memory, that leaves out the gaps between blocks.
 *
 * @param arenaBytes the share of the {@link JvmArenas}, which comes and goes whatever the program does
 * @param otherBytes all the rest: ours, CUDA's, and what the JVM keeps
 */
record Malloc(long arenaBytes, long otherBytes) {
    private static final int MAPPED_BYTES = 4;
    private static final int UNMAPPED_BYTES = 7;

    /** C's {@code struct mallinfo2}. */
    @Structure.FieldOrder("counts")
    public static final class Statistics extends Structure implements Structure.ByValue {
        public long[] counts = new long[10];
    }

    private interface Glibc extends Library {
        Statistics mallinfo2();
    }

    private static final Glibc GLIBC = Native.load(Platform.C_LIBRARY_NAME, Glibc.class);

    static Malloc now() throws JMException {
        long arenas;
        long[] counts;
        // The compiler may be at work between the two questions.
        do {
            arenas = JvmArenas.bytes();
            counts = GLIBC.mallinfo2().counts;
        } while (JvmArenas.bytes() != arenas);
        return new Malloc(arenas, counts[MAPPED_BYTES] + counts[UNMAPPED_BYTES] - arenas);
    }
}
