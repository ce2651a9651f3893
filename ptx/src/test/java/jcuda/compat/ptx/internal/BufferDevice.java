package jcuda.compat.ptx.internal;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Heap;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.device.WrittenBytes;

/** A device with two cores whose one allocation is a buffer. It keeps what a checked launch reports. */
final class BufferDevice implements Device, Region {
    static final long ADDRESS = 1L << 60;

    final ByteBuffer bytes;
    final List<String> findings = new ArrayList<>();

    BufferDevice(int size) {
        bytes = ByteBuffer.allocateDirect(size + 32)
                .alignedSlice(16)
                .slice(0, size)
                .order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public long address() {
        return ADDRESS;
    }

    @Override
    public long bytes() {
        return bytes.limit();
    }

    @Override
    public ByteBuffer view(long offset, int length) {
        return bytes.slice((int) offset, length).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public WrittenBytes written() {
        return null;
    }

    @Override
    public Region regionAt(long address) {
        return address >= ADDRESS && address < ADDRESS + bytes() ? this : null;
    }

    @Override
    public String describe(long address) {
        return "outside the buffer";
    }

    @Override
    public Heap heap() {
        return null;
    }

    @Override
    public int cores() {
        return 2;
    }

    @Override
    public void execute(Runnable worker) {
        ForkJoinPool.commonPool().execute(worker);
    }

    @Override
    public boolean isCancelled() {
        return false;
    }

    @Override
    public void print(String text) {
        throw new AssertionError(text);
    }

    @Override
    public void printError(String text) {
        throw new AssertionError(text);
    }

    @Override
    public void report(String finding) {
        findings.add(finding);
    }
}
