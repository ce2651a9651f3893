package jcuda.compat.internal.link.ffm;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.IntSupplier;
import jcuda.compat.internal.link.NativeMemory;
import jcuda.compat.internal.platform.Unchecked;

/** Reaches memory through one segment that spans the address space. */
final class FfmMemory implements NativeMemory {
    private static final MemorySegment EVERYTHING = MemorySegment.ofAddress(0).reinterpret(Long.MAX_VALUE);

    /** Linked apart, because most programs' first calls need neither. */
    private static final class Heap {
        static final MethodHandle MALLOC = FfmLinker.cLibraryFunction("malloc", "long(long)");
        static final MethodHandle FREE = FfmLinker.cLibraryFunction("free", "void(long)");
    }

    @Override
    public long tryAllocate(long bytes) {
        try {
            return (long) Heap.MALLOC.invokeExact(bytes);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    @Override
    public void free(long address) {
        try {
            Heap.FREE.invokeExact(address);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    @Override
    public byte getByte(long address) {
        return EVERYTHING.get(ValueLayout.JAVA_BYTE, address);
    }

    @Override
    public int getInt(long address) {
        return EVERYTHING.get(ValueLayout.JAVA_INT_UNALIGNED, address);
    }

    @Override
    public long getLong(long address) {
        return EVERYTHING.get(ValueLayout.JAVA_LONG_UNALIGNED, address);
    }

    @Override
    public void putInt(long address, int value) {
        EVERYTHING.set(ValueLayout.JAVA_INT_UNALIGNED, address, value);
    }

    @Override
    public void putLong(long address, long value) {
        EVERYTHING.set(ValueLayout.JAVA_LONG_UNALIGNED, address, value);
    }

    @Override
    public void zero(long address, long bytes) {
        segmentAt(address, bytes).fill((byte) 0);
    }

    @Override
    public void copyFromArray(Object array, long byteOffset, long address, int bytes) {
        copy(segmentOf(array), byteOffset, EVERYTHING, address, bytes);
    }

    @Override
    public void copyToArray(long address, Object array, long byteOffset, int bytes) {
        copy(EVERYTHING, address, segmentOf(array), byteOffset, bytes);
    }

    @Override
    public boolean bypassesCaches(int bytes) {
        return BulkCopy.jvmBypassesCaches(bytes);
    }

    // The JDK holds a segment's buffer to the size of the largest array.
    @Override
    public int maxViewBytes() {
        return Integer.MAX_VALUE - 8;
    }

    @Override
    public ByteBuffer view(long address, int bytes) {
        return segmentAt(address, bytes).asByteBuffer().order(ByteOrder.nativeOrder());
    }

    @Override
    public boolean isClosable(Buffer direct) {
        return SharedArenas.contains(MemorySegment.ofBuffer(direct));
    }

    @Override
    public boolean isOpen(Buffer direct) {
        return MemorySegment.ofBuffer(direct).scope().isAlive();
    }

    @Override
    public int keepingOpen(Buffer direct, IntSupplier work) {
        MemorySegment segment = requireOpen(MemorySegment.ofBuffer(direct));
        return SharedArenas.contains(segment) ? SharedArenas.keepingOpen(segment, work) : work.getAsInt();
    }

    @Override
    public long addressOf(Buffer direct) {
        // A segment starts at the buffer's position, which another thread may be moving.
        return requireOpen(MemorySegment.ofBuffer(direct.duplicate().clear())).address();
    }

    static MemorySegment segmentAt(long address, long bytes) {
        return EVERYTHING.asSlice(address, bytes);
    }

    private static MemorySegment requireOpen(MemorySegment segment) {
        if (!segment.scope().isAlive()) {
            throw new IllegalStateException("The direct buffer is a view of an arena that has been closed");
        }
        return segment;
    }

    private static void copy(MemorySegment source, long from, MemorySegment target, long to, int bytes) {
        if (!BulkCopy.suits(bytes)) {
            MemorySegment.copy(source, from, target, to, bytes);
        } else {
            BulkCopy.run(target.asSlice(to, bytes), source.asSlice(from, bytes), bytes);
        }
    }

    private static MemorySegment segmentOf(Object array) {
        if (array instanceof float[] floats) {
            return MemorySegment.ofArray(floats);
        } else if (array instanceof double[] doubles) {
            return MemorySegment.ofArray(doubles);
        } else if (array instanceof int[] ints) {
            return MemorySegment.ofArray(ints);
        } else if (array instanceof long[] longs) {
            return MemorySegment.ofArray(longs);
        } else if (array instanceof short[] shorts) {
            return MemorySegment.ofArray(shorts);
        } else if (array instanceof char[] chars) {
            return MemorySegment.ofArray(chars);
        }
        return MemorySegment.ofArray((byte[]) array);
    }
}
