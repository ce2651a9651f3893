package io.github.jcudacompat.benchmarks.contenders;

import com.sun.jna.Native;
import com.sun.jna.Pointer;
import java.nio.FloatBuffer;

/** The library built from {@code src/main/c/plain.c}, which must be on the library path. */
final class PlainC implements Contender.Thin {
    static {
        Native.register(PlainC.class, "plain");
        Statuses.check(plain_open(AxpyKernel.PTX, AxpyKernel.NAME));
    }

    private final long[] host;
    private final long[] device;
    private final int length;
    private final long bytes;

    PlainC(int operands, int length) {
        this.host = new long[operands];
        this.device = new long[operands];
        this.length = length;
        this.bytes = (long) length * Float.BYTES;
        Statuses.check(plain_attach_thread());
        for (int operand = 0; operand < operands; operand++) {
            long[] onHost = {0};
            long[] onDevice = {0};
            Statuses.check(plain_allocate(onHost, onDevice, bytes));
            host[operand] = onHost[0];
            device[operand] = onDevice[0];
        }
    }

    @Override
    public FloatBuffer host(int operand) {
        return new Pointer(host[operand]).getByteBuffer(0, bytes).asFloatBuffer();
    }

    @Override
    public void upload(int operand) {
        Statuses.check(plain_upload(device[operand], host[operand], bytes));
    }

    @Override
    public void download(int operand) {
        Statuses.check(plain_download(host[operand], device[operand], bytes));
    }

    @Override
    public void getDevice(int times) {
        Statuses.check(plain_get_device(times));
    }

    @Override
    public void setPointerMode(int times) {
        Statuses.check(plain_set_pointer_mode(times));
    }

    @Override
    public void launch(int times) {
        Statuses.check(plain_launch(length, device[0], device[1], times));
    }

    @Override
    public void saxpy(int times) {
        Statuses.check(plain_saxpy(length, device[0], device[1], times));
    }

    @Override
    public void sgemm(int n, int times) {
        Statuses.check(plain_sgemm(n, device[0], device[1], device[2], times));
    }

    @Override
    public void synchronize() {
        Statuses.check(plain_synchronize());
    }

    @Override
    public void close() {
        for (int operand = 0; operand < device.length; operand++) {
            Statuses.check(plain_free(host[operand], device[operand]));
        }
    }

    private static native int plain_open(String ptx, String name);

    private static native int plain_attach_thread();

    private static native int plain_allocate(long[] host, long[] device, long bytes);

    private static native int plain_free(long host, long device);

    private static native int plain_synchronize();

    private static native int plain_upload(long device, long host, long bytes);

    private static native int plain_download(long host, long device, long bytes);

    private static native int plain_get_device(int times);

    private static native int plain_set_pointer_mode(int times);

    private static native int plain_launch(int n, long x, long y, int times);

    private static native int plain_saxpy(int n, long x, long y, int times);

    private static native int plain_sgemm(int n, long a, long b, long c, int times);
}
