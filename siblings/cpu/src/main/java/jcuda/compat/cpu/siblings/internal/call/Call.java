package jcuda.compat.cpu.siblings.internal.call;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.device.Work;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.shape.Shape;

/**
 * One call of a cuSPARSE or cuSOLVER routine. Its checks depend on indices in device memory, so it waits for its
 * stream's earlier work, and then runs on the caller's thread.
 */
public final class Call implements AutoCloseable {
    /** A complex number takes two places in a Java array. */
    private static final long MAX_ELEMENTS = Integer.MAX_VALUE / 2 - 8;

    private final String function;
    private final Work work;
    private final boolean scalarsOnDevice;

    Call(String function, LibraryHandle handle) {
        this.function = function;
        this.work = new Work(handle.stream());
        this.scalarsOnDevice = handle.hasScalarsOnDevice();
        work.stream().awaitClear();
    }

    /** The type that the function's name gives. */
    public Element element() {
        return Element.valueOf(
                function.replaceFirst("^cusparse|^cusolverDn", "").substring(0, 1));
    }

    /** Returns a size that is not negative, and that a Java array can have. */
    public static int size(String name, long size) {
        StatusException.require(size >= 0, name + " is negative");
        if (size > MAX_ELEMENTS) {
            throw Status.NOT_SUPPORTED.because(
                    name + " is " + size + ", and the CPU back end takes " + MAX_ELEMENTS + " at most");
        }
        return (int) size;
    }

    /** Returns where the CPU finds that many elements of device memory. */
    public long device(String name, long address, long count, int elementBytes) {
        StatusException.require(count >= 0, "the size of " + name + " is negative");
        if (count == 0) {
            return 0;
        }
        long storage = work.device(name, address, Shape.times(count, elementBytes));
        StatusException.require(address % elementBytes == 0, name + " is not aligned to its elements");
        return storage;
    }

    public long scratch(long count, int elementBytes) {
        return work.scratch(Shape.times(count, elementBytes));
    }

    public Values values(String name, Element type, long address, long count) {
        return type.read(device(name, address, count, type.bytes()), size("the size of " + name, count));
    }

    public void put(String name, Element type, long address, Values values) {
        type.write(device(name, address, values.size(), type.bytes()), values, 0, values.size());
    }

    /** Reads integers of 4 or 8 bytes, and subtracts the base. */
    public int[] indices(String name, long address, long count, int bytes, int base) {
        long storage = device(name, address, count, bytes);
        int length = size("the size of " + name, count);
        return bytes == Integer.BYTES
                ? Arrays.stream(ArrayArguments.refill(storage, null, new int[length]))
                        .map(index -> index - base)
                        .toArray()
                : Arrays.stream(ArrayArguments.refill(storage, null, new long[length]))
                        .mapToInt(index -> index - base == (int) (index - base) ? (int) (index - base) : -1)
                        .toArray();
    }

    public void putIndices(String name, long address, int[] indices, int bytes, int base) {
        IntStream based = Arrays.stream(indices).map(index -> index + base);
        Object array =
                bytes == Integer.BYTES ? based.toArray() : based.asLongStream().toArray();
        ArrayArguments.write(function, name, array, indices.length, device(name, address, indices.length, bytes));
    }

    public int[] ints(String name, long address, long count) {
        return indices(name, address, count, Integer.BYTES, 0);
    }

    public void putInts(String name, long address, int... ints) {
        putIndices(name, address, ints, Integer.BYTES, 0);
    }

    public Values scalar(String name, Element type, long address) {
        return type.read(scalarStorage(name, address, type.bytes()), 1);
    }

    public void putScalar(String name, Element type, long address, Values value) {
        type.write(scalarStorage(name, address, type.bytes()), value, 0, 1);
    }

    /** Gives a count where the pointer mode says, unless the caller has declined it. */
    public void putCount(long address, int count) {
        if (address != 0) {
            memory().putInt(scalarStorage("the count", address, Integer.BYTES), count);
        }
    }

    @Override
    public void close() {
        work.close();
    }

    private long scalarStorage(String name, long address, int bytes) {
        return scalarsOnDevice
                ? work.device(name + ", in the device's pointer mode,", address, bytes)
                : Host.checked(name + ", in the host's pointer mode,", address, bytes);
    }
}
