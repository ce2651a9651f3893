package jcuda.compat.cpu.internal.memory;

import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListMap;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** Finds the allocation behind an address. Each check takes the name by which its failure calls the pointer. */
public final class AddressSpace {
    /** No system maps these, so an address below is a null pointer with an offset. */
    private static final long NULL_PAGES = 1 << 16;

    /** An address this close below an allocation is taken for a negative index into it. */
    private static final long JUST_BEFORE = 1 << 16;

    private static final NavigableMap<Long, Allocation> BY_ADDRESS = new ConcurrentSkipListMap<>();

    private AddressSpace() {}

    /** The allocation that holds the whole range, which the device is to read or write. */
    public static Allocation requireOnDevice(String name, long address, long bytes) {
        return find(name, address, bytes)
                .orElseThrow(() -> Status.INVALID_VALUE.because(
                        name + " points to pageable host memory, which the device cannot address"));
    }

    /** Checks a range that the host is to read or write. */
    public static void requireOnHost(String name, long address, long bytes) {
        if (find(name, address, bytes)
                .filter(found -> found.kind() == Kind.DEVICE)
                .isPresent()) {
            throw Status.INVALID_VALUE.because(name + " points to device memory, where host memory belongs");
        }
    }

    /** The allocation that holds the whole range, or none for pageable memory. All else is refused. */
    public static Optional<Allocation> find(String name, long address, long bytes) {
        Allocation found = around(address);
        if (found == null) {
            requirePageable(name, address);
            return Optional.empty();
        }
        found.requireLive(name);
        long offset = address - found.address();
        if (bytes < 0 || bytes > found.bytes() - offset) {
            String needed = bytes < 0 || bytes == Long.MAX_VALUE ? "more than 2^63" : String.valueOf(bytes);
            throw Status.INVALID_VALUE.because(
                    name + " runs past its end: it needs " + needed + " bytes at offset " + offset + " of " + found);
        }
        return Optional.of(found);
    }

    /** The live allocation at an address, for functions that may be asked about any. */
    public static Optional<Allocation> lookUp(long address) {
        try {
            return find("", address, 1);
        } catch (StatusException none) {
            return Optional.empty();
        }
    }

    /** Says where an address lies that a kernel could not use. */
    public static String describe(long address) {
        Allocation below = around(address);
        if (below != null && address - below.address() < below.bytes()) {
            return "at offset " + (address - below.address()) + " of " + below
                    + (below.isFreed() ? " that has been freed" : "");
        }
        Map.Entry<Long, Allocation> next = BY_ADDRESS.higherEntry(address);
        long before = next == null || address < 0 ? Long.MAX_VALUE : next.getKey() - address;
        long past = below == null ? Long.MAX_VALUE : address - below.address() - below.bytes();
        if (below != null && past <= before) {
            return past + " bytes past the end of " + below;
        } else if (next != null && before <= (below != null ? past : JUST_BEFORE)) {
            return before + " bytes before the start of " + next.getValue();
        } else if (DeviceAddresses.wasGiven(address)) {
            return "in device memory that has been freed";
        } else if (DeviceAddresses.isBeyondTheHost(address)) {
            return "where no memory is";
        }
        return address < NULL_PAGES
                ? "at offset " + address + " of a null pointer"
                : "in pageable host memory, which the device cannot address";
    }

    static Optional<Allocation> overlapping(long address, long bytes) {
        return Optional.ofNullable(BY_ADDRESS.lowerEntry(Shape.plus(address, bytes)))
                .map(Map.Entry::getValue)
                .filter(below -> address - below.address() < below.reach());
    }

    static void add(Allocation allocation) {
        BY_ADDRESS.put(allocation.address(), allocation);
    }

    static void forget(long address) {
        BY_ADDRESS.remove(address);
    }

    private static @Nullable Allocation around(long address) {
        return overlapping(address, 1).orElse(null);
    }

    private static void requirePageable(String name, long address) {
        if (DeviceAddresses.wasGiven(address)) {
            throw Status.INVALID_VALUE.because(name + " points into device memory that has been freed");
        } else if (DeviceAddresses.isBeyondTheHost(address)) {
            throw Status.INVALID_VALUE.because(name + " is 0x" + Long.toHexString(address) + ", where no memory is");
        } else if (address < NULL_PAGES) {
            throw Status.INVALID_VALUE.because(name + " is a null pointer");
        }
    }
}
