package jcuda.compat.internal.link.jna;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.internal.link.NativeMemory;
import org.jspecify.annotations.Nullable;

/**
 * Reaches memory through buffers that each span a large part of the address space. A buffer's access is compiled
 * inline, where each access through JNA's own pointer is a JNI call.
 */
final class JnaMemory implements NativeMemory {
    /** A window starts at each gibibyte and is twice as long, so a value never straddles its end. */
    private static final int WINDOW_BITS = 30;

    private static final int CACHED_WINDOWS = 256;

    private record Window(long base, ByteBuffer bytes) {
        int indexOf(long address) {
            return (int) (address - base);
        }
    }

    // Threads may race to replace an entry. A window never changes, so whichever is stored will do.
    private final @Nullable Window[] windows = new Window[CACHED_WINDOWS];

    @Override
    public long tryAllocate(long bytes) {
        return Native.malloc(bytes);
    }

    @Override
    public void free(long address) {
        Native.free(address);
    }

    @Override
    public byte getByte(long address) {
        Window window = windowOver(address);
        return window.bytes().get(window.indexOf(address));
    }

    @Override
    public int getInt(long address) {
        Window window = windowOver(address);
        return window.bytes().getInt(window.indexOf(address));
    }

    @Override
    public long getLong(long address) {
        Window window = windowOver(address);
        return window.bytes().getLong(window.indexOf(address));
    }

    @Override
    public void putInt(long address, int value) {
        Window window = windowOver(address);
        window.bytes().putInt(window.indexOf(address), value);
    }

    @Override
    public void putLong(long address, long value) {
        Window window = windowOver(address);
        window.bytes().putLong(window.indexOf(address), value);
    }

    @Override
    public void zero(long address, long bytes) {
        new Pointer(address).clear(bytes);
    }

    @Override
    public void copyFromArray(Object array, long byteOffset, long address, int bytes) {
        Elements elements = Elements.covering(array, byteOffset, bytes);
        if (elements.bytes() == bytes) {
            elements.copyTo(view(address, bytes));
        } else {
            view(address, bytes).put(0, elements.snapshot(), elements.lead(), bytes);
        }
    }

    @Override
    public void copyToArray(long address, Object array, long byteOffset, int bytes) {
        Elements elements = Elements.covering(array, byteOffset, bytes);
        if (elements.bytes() == bytes) {
            elements.fillFrom(view(address, bytes));
        } else {
            elements.fillFrom(elements.snapshot().put(elements.lead(), view(address, bytes), 0, bytes));
        }
    }

    @Override
    public ByteBuffer view(long address, int bytes) {
        Window window = windowOver(address);
        return bytes <= 1 << (WINDOW_BITS - 1)
                ? window.bytes().slice(window.indexOf(address), bytes).order(ByteOrder.nativeOrder())
                : newBuffer(address, bytes);
    }

    @Override
    public long addressOf(Buffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    private Window windowOver(long address) {
        long number = address >>> WINDOW_BITS;
        // JNI makes no buffer at address 0, and nothing lies that low.
        long base = Math.max(number << WINDOW_BITS, 1);
        int place = (int) (number % CACHED_WINDOWS);
        Window window = windows[place];
        if (window == null || window.base() != base) {
            window = new Window(base, newBuffer(base, Integer.MAX_VALUE));
            windows[place] = window;
        }
        return window;
    }

    private static ByteBuffer newBuffer(long address, int bytes) {
        return new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.nativeOrder());
    }
}
