package jcuda.compat;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.shape.Footprint;

/** Sets all elements of some memory to one value. CUDA has functions for elements of up to four bytes. */
final class Fills {
    /** Setting the halves of wider elements is slow, so only this many are set. Copies then double them. */
    private static final long SET_ELEMENTS = 4096;

    private Fills() {}

    static long bitsOf(Memory<?> memory, double value) {
        if (memory.arrayType() == float[].class) {
            return Float.floatToRawIntBits((float) value);
        } else if (memory.arrayType() == double[].class) {
            return Double.doubleToRawLongBits(value);
        } else if (value != Math.rint(value) || value < -0x1p63 || value >= 0x1p63) {
            throw cannotHold(memory, String.valueOf(value));
        }
        return bitsOf(memory, (long) value);
    }

    /** C may take an integer to be signed or not, so both ranges fit. */
    static long bitsOf(Memory<?> memory, long value) {
        if (memory.arrayType() == float[].class) {
            return Float.floatToRawIntBits((float) value);
        } else if (memory.arrayType() == double[].class) {
            return Double.doubleToRawLongBits((double) value);
        }
        int bits = Byte.SIZE * Region.elementBytesOf(memory.arrayType());
        if (bits < Long.SIZE && (value < -(1L << (bits - 1)) || value >= 1L << bits)) {
            throw cannotHold(memory, String.valueOf(value));
        }
        return value;
    }

    static void enqueue(Memory<?> memory, long bits, StreamHandle stream) {
        Region<?> region = memory.region();
        region.requireOnlyOwnElements();
        memory.device().context().submit(stream, memory.resource(), work -> {
            if (region.length() == 0) {
                return;
            }
            if (region.elementBytes() == Long.BYTES && (int) bits != (int) (bits >>> Integer.SIZE)) {
                fillWide(region.footprint(), bits, work.stream());
            } else {
                set(region.footprint(), Math.min(region.elementBytes(), Integer.BYTES), (int) bits, work.stream());
            }
        });
    }

    private static void fillWide(Footprint target, long bits, long stream) {
        if (target.width() == Long.BYTES) {
            setHalves(target, bits, stream);
            return;
        }
        long start = target.address();
        long set = Math.min(target.width() / Long.BYTES, SET_ELEMENTS);
        setHalves(new Footprint(start, Long.BYTES, set, Long.BYTES), bits, stream);
        for (long done = set * Long.BYTES; done < target.width(); done *= 2) {
            long bytes = Math.min(done, target.width() - done);
            Statuses.driver("cuMemcpyAsync", Backend.DRIVER.get().cuMemcpyAsync(start + done, start, bytes, stream));
        }
        long pitch = target.pitch();
        for (long done = 1; done < target.runs(); done *= 2) {
            long runs = Math.min(done, target.runs() - done);
            Statuses.runtime(
                    "cudaMemcpy2DAsync",
                    Backend.RUNTIME
                            .get()
                            .cudaMemcpy2DAsync(
                                    target.startOf(done),
                                    pitch,
                                    start,
                                    pitch,
                                    target.width(),
                                    runs,
                                    MemcpyKind.DEFAULT.value(),
                                    stream));
        }
    }

    /** The elements lie in one run, or each in its own. */
    private static void setHalves(Footprint target, long bits, long stream) {
        long count = target.bytes() / Long.BYTES;
        long pitch = target.runs() == 1 ? Long.BYTES : target.pitch();
        for (int half = 0; half < 2; half++) {
            Footprint halves =
                    new Footprint(target.address() + (long) half * Integer.BYTES, Integer.BYTES, count, pitch);
            set(halves, Integer.BYTES, (int) (bits >>> (half * Integer.SIZE)), stream);
        }
    }

    private static void set(Footprint target, int elementBytes, int value, long stream) {
        DriverApi driver = Backend.DRIVER.get();
        long start = target.address();
        long width = target.width() / elementBytes;
        int status = target.runs() == 1
                ? switch (elementBytes) {
                    case Byte.BYTES -> driver.cuMemsetD8Async(start, value & 0xFF, width, stream);
                    case Short.BYTES -> driver.cuMemsetD16Async(start, value & 0xFFFF, width, stream);
                    default -> driver.cuMemsetD32Async(start, value, width, stream);
                }
                : switch (elementBytes) {
                    case Byte.BYTES ->
                        driver.cuMemsetD2D8Async(start, target.pitch(), value & 0xFF, width, target.runs(), stream);
                    case Short.BYTES ->
                        driver.cuMemsetD2D16Async(start, target.pitch(), value & 0xFFFF, width, target.runs(), stream);
                    default -> driver.cuMemsetD2D32Async(start, target.pitch(), value, width, target.runs(), stream);
                };
        if (status != 0) {
            Statuses.driver(
                    (target.runs() == 1 ? "cuMemsetD" : "cuMemsetD2D") + elementBytes * Byte.SIZE + "Async", status);
        }
    }

    private static IllegalArgumentException cannotHold(Memory<?> memory, String value) {
        return new IllegalArgumentException("The " + memory + " cannot hold " + value);
    }
}
