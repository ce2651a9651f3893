package jcuda.compat.internal.lifetime;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.OptionalLong;
import java.util.function.IntSupplier;
import jcuda.compat.internal.platform.linux.VirtualMemory;
import org.jspecify.annotations.Nullable;

/**
 * Looks for signs that native code has made a new object with the handle of one that has ended. CUDA cannot be asked,
 * because it crashes on a stale handle. This covers what libraries pass to each other: contexts and streams.
 */
public final class NativeReuse {
    /**
     * A stream's handle is an address. Freeing overwrites the first word there, and a new stream brings it back. CUDA
     * does not promise either, so the word counts only once a destruction has been seen to change it.
     */
    private static final Attachment<Long> FIRST_WORD = new Attachment<>(Long.class);

    /** Lower values may be plain numbers, and are not read without a check. */
    private static final long LOWEST_UNCHECKED = 1L << 32;

    private static volatile boolean firstWordChanges;

    private NativeReuse() {}

    /** Destroys a stream with the given call, and returns its status. */
    public static int destroyStream(@Nullable NativeObject stream, IntSupplier call) {
        if (stream == null) {
            return call.getAsInt();
        }
        boolean trusted = firstWordChanges && stream.value() >= LOWEST_UNCHECKED;
        OptionalLong before =
                trusted ? OptionalLong.of(memory().getLong(stream.value())) : VirtualMemory.tryRead(stream.value());
        int status = call.getAsInt();
        if (status == 0) {
            stream.destroy();
            if (before.isPresent() && (trusted || !before.equals(VirtualMemory.tryRead(stream.value())))) {
                firstWordChanges = true;
                stream.set(FIRST_WORD, before.getAsLong());
            }
        }
        return status;
    }

    /** Whether the value of an object that has ended belongs to a new one that we did not see made. */
    public static boolean hasHappened(NativeObject ended) {
        if (ended.kind() == ObjectKind.CONTEXT) {
            return Contexts.isCurrentAndAlive(ended.value());
        }
        Long word = ended.get(FIRST_WORD);
        return word != null && VirtualMemory.tryRead(ended.value()).equals(OptionalLong.of(word));
    }
}
