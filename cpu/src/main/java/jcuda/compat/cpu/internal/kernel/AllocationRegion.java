package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Objects;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.device.WrittenBytes;
import org.jspecify.annotations.Nullable;

/** An allocation as kernels see it. Whoever makes one must hold the allocation. */
record AllocationRegion(Allocation allocation) implements Region {
    @Override
    public long address() {
        return allocation.address();
    }

    @Override
    public long bytes() {
        return allocation.bytes();
    }

    @Override
    public ByteBuffer view(long offset, int bytes) {
        Objects.checkFromIndexSize(offset, bytes, bytes());
        return memory().view(allocation.storageOf(address() + offset), bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public @Nullable WrittenBytes written() {
        return allocation.written();
    }

    @Override
    public String toString() {
        return allocation.toString();
    }
}
