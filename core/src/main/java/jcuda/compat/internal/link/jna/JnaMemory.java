package jcuda.compat.internal.link.jna;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.compat.internal.link.NativeMemory;

/** Reaches memory through JNA's pointers, and through buffers over them for copies. */
final class JnaMemory implements NativeMemory {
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
        return new Pointer(address).getByte(0);
    }

    @Override
    public int getInt(long address) {
        return new Pointer(address).getInt(0);
    }

    @Override
    public long getLong(long address) {
        return new Pointer(address).getLong(0);
    }

    @Override
    public void putInt(long address, int value) {
        new Pointer(address).setInt(0, value);
    }

    @Override
    public void putLong(long address, long value) {
        new Pointer(address).setLong(0, value);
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
        return new Pointer(address).getByteBuffer(0, bytes).order(ByteOrder.nativeOrder());
    }

    @Override
    public long addressOf(Buffer direct) {
        return Pointer.nativeValue(Native.getDirectBufferPointer(direct));
    }
}
