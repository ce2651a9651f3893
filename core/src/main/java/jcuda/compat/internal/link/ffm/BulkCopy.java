package jcuda.compat.internal.link.ffm;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import jcuda.compat.internal.platform.Processor;
import jcuda.compat.internal.platform.Unchecked;

/**
 * Copies to and from the heap with C's {@code memcpy}. Unlike the JVM's own loop, it overwrites whole cache lines
 * without reading them first, which counts when many threads copy at once.
 *
 * <p>This is the only critical call. It cannot block, and delays the garbage collector no longer than that loop.
 */
final class BulkCopy {
    /** Below this, {@code memcpy} uses much the same loop. */
    private static final int MIN_BYTES = 4 << 10;

    /** From this size on, HotSpot's loop for AVX-512 writes past the caches. A server's C library starts far later. */
    private static final int JVM_STREAMING_BYTES = 2560 << 10;

    private static final MethodHandle MEMCPY = Linker.nativeLinker()
            .downcallHandle(
                    Linker.nativeLinker().defaultLookup().find("memcpy").orElseThrow(),
                    FunctionDescriptor.ofVoid(ValueLayout.ADDRESS, ValueLayout.ADDRESS, ValueLayout.JAVA_LONG),
                    Linker.Option.critical(true));

    private BulkCopy() {}

    static boolean suits(int bytes) {
        return bytes >= MIN_BYTES && !jvmBypassesCaches(bytes);
    }

    static boolean jvmBypassesCaches(int bytes) {
        return bytes >= JVM_STREAMING_BYTES && Processor.HAS_AVX_512;
    }

    static void run(MemorySegment target, MemorySegment source, long bytes) {
        try {
            MEMCPY.invokeExact(target, source, bytes);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }
}
