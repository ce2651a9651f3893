package jcuda.compat.cpu.internal.memory;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.charset.StandardCharsets;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** The places on the host through which C functions give their results. */
public final class Host {

    private Host() {}

    /** Returns the address, if the host can read and write that many bytes there. */
    public static long checked(String name, long address, long bytes) {
        AddressSpace.requireOnHost(name, address, bytes);
        return address;
    }

    public static void putInt(long address, int value) {
        memory().putInt(checked("the result", address, Integer.BYTES), value);
    }

    public static void putLong(long address, long value) {
        memory().putLong(checked("the result", address, Long.BYTES), value);
    }

    /** For a result that the caller may decline with a null pointer. */
    public static void putIntIfWanted(long address, int value) {
        if (address != 0) {
            putInt(address, value);
        }
    }

    public static void putLongIfWanted(long address, long value) {
        if (address != 0) {
            putLong(address, value);
        }
    }

    /** Writes as much of the text as fits, and a NUL. */
    public static void putText(long address, int capacity, String text) {
        StatusException.require(capacity > 0, "the text has no room");
        byte[] bytes = text.getBytes(StandardCharsets.US_ASCII);
        int length = Math.min(bytes.length, capacity - 1);
        memory().view(checked("the result", address, capacity), length + 1)
                .put(bytes, 0, length)
                .put((byte) 0);
    }
}
