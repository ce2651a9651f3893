package jcuda.compat.internal.link.jna;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.internal.link.Buffers;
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

    /** The most that a window holds beyond any address that it is chosen for. */
    private static final int MAX_VIEW_BYTES = 1 << (WINDOW_BITS - 1);

    /** A struct of up to this size is cleared sooner than a JNI call returns. */
    private static final int MAX_INLINE_ZERO_BYTES = 256;

    private record Window(long base, ByteBuffer bytes, Views views) {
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
        if (bytes > MAX_INLINE_ZERO_BYTES || bytes % Long.BYTES != 0) {
            new Pointer(address).clear(bytes);
            return;
        }
        for (int done = 0; done < bytes; done += Long.BYTES) {
            putLong(address + done, 0);
        }
    }

    @Override
    public void copyFromArray(Object array, long byteOffset, long address, int bytes) {
        int shift = Integer.numberOfTrailingZeros(Buffers.elementBytesOf(array));
        if (fitsViews(address, byteOffset, bytes, shift)) {
            Window window = windowOver(address);
            window.views().put(window.indexOf(address) >> shift, array, (int) (byteOffset >> shift), bytes >> shift);
        } else {
            Elements elements = Elements.covering(array, byteOffset, bytes);
            view(address, bytes).put(0, elements.snapshot(), elements.lead(), bytes);
        }
    }

    @Override
    public void copyToArray(long address, Object array, long byteOffset, int bytes) {
        int shift = Integer.numberOfTrailingZeros(Buffers.elementBytesOf(array));
        if (fitsViews(address, byteOffset, bytes, shift)) {
            Window window = windowOver(address);
            window.views().get(window.indexOf(address) >> shift, array, (int) (byteOffset >> shift), bytes >> shift);
        } else {
            Elements elements = Elements.covering(array, byteOffset, bytes);
            elements.fillFrom(elements.snapshot().put(elements.lead(), view(address, bytes), 0, bytes));
        }
    }

    @Override
    public ByteBuffer view(long address, int bytes) {
        Window window = windowOver(address);
        return bytes <= MAX_VIEW_BYTES
                ? window.bytes().slice(window.indexOf(address), bytes).order(ByteOrder.nativeOrder())
                : newBuffer(address, bytes);
    }

    @Override
    public ByteBuffer standaloneView(long address, int bytes) {
        return newBuffer(address, bytes);
    }

    @Override
    public long addressOf(Buffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }

    private static boolean fitsViews(long address, long byteOffset, int bytes, int elementShift) {
        return bytes <= MAX_VIEW_BYTES && ((address | byteOffset | bytes) & ((1 << elementShift) - 1)) == 0;
    }

    private Window windowOver(long address) {
        long number = address >>> WINDOW_BITS;
        // JNI makes no buffer at address 0, and nothing lies that low.
        long base = Math.max(number << WINDOW_BITS, Long.BYTES);
        int place = (int) (number % CACHED_WINDOWS);
        Window window = windows[place];
        if (window == null || window.base() != base) {
            ByteBuffer bytes = newBuffer(base, Integer.MAX_VALUE);
            window = new Window(base, bytes, Views.of(bytes));
            windows[place] = window;
        }
        return window;
    }

    private static ByteBuffer newBuffer(long address, int bytes) {
        return new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.nativeOrder());
    }
}
