package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.ptx.internal.Kernel;

/** Reads the values of a kernel's parameters, in each of the forms that a launch can give them. */
final class ParameterBytes {
    private static final long BUFFER_KEY = 1;
    private static final long SIZE_KEY = 2;

    private ParameterBytes() {}

    /** Takes a launch's {@code kernelParams} and {@code extra}. */
    static byte[] of(Kernel kernel, long table, long extra) {
        StatusException.require(table == 0 || extra == 0, "both kernelParams and extra are given");
        if (extra != 0) {
            return ofExtra(kernel, extra);
        }
        byte[] values = new byte[kernel.parameterBytes()];
        long entry = table;
        for (Kernel.Parameter parameter : kernel.parameters()) {
            long value = memory().getLong(Host.checked("kernelParams", entry, Long.BYTES));
            memory().view(Host.checked("a parameter", value, parameter.bytes()), parameter.bytes())
                    .get(values, parameter.offset(), parameter.bytes());
            entry += Long.BYTES;
        }
        return values;
    }

    /** For values that the program has laid out itself. Where they end early, the rest is zero. */
    static byte[] ofPacked(Kernel kernel, long size, IntFunction<ByteBuffer> packed) {
        byte[] values = new byte[kernel.parameterBytes()];
        if (size < 0 || size > values.length) {
            throw Status.OUT_OF_RESOURCES.because(
                    "the parameters of " + kernel.name() + " have " + values.length + " bytes, not " + size);
        }
        if (size > 0) {
            packed.apply((int) size).get(values, 0, (int) size);
        }
        return values;
    }

    private static byte[] ofExtra(Kernel kernel, long extra) {
        Map<Long, Long> entries = new HashMap<>();
        for (long at = extra; memory().getLong(Host.checked("extra", at, Long.BYTES)) != 0; at += 2L * Long.BYTES) {
            long key = memory().getLong(at);
            StatusException.require(key == BUFFER_KEY || key == SIZE_KEY, "extra has the unknown key " + key);
            entries.put(key, memory().getLong(at + Long.BYTES));
        }
        Long sizeAt = entries.get(SIZE_KEY);
        long size = sizeAt == null ? 0 : memory().getLong(Host.checked("the size in extra", sizeAt, Long.BYTES));
        StatusException.require(size != 0 || kernel.parameterBytes() == 0, "extra does not give the parameters");
        long buffer = entries.getOrDefault(BUFFER_KEY, 0L);
        return ofPacked(
                kernel, size, bytes -> memory().view(Host.checked("the buffer in extra", buffer, bytes), bytes));
    }
}
