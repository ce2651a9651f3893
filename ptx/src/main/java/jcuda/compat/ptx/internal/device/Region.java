package jcuda.compat.ptx.internal.device;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** An allocation in global memory. Its {@code toString} names it in reports, as in "an allocation of 12 bytes". */
public interface Region {
    /** The address that kernels know. It equals that of the storage in its lowest 4 bits. */
    long address();

    long bytes();

    /** A direct buffer over a part of it, in little-endian order. */
    ByteBuffer view(long offset, int bytes);

    /** Null if that is not tracked, as for memory that the host can write directly. */
    @Nullable
    WrittenBytes written();
}
