package jcuda.compat.cpu.internal.memory;

import java.util.concurrent.atomic.AtomicLong;

/**
 * Makes up the addresses of device memory. They lie above anything that a process can map, far apart, and none is
 * given twice. So an address alone tells device memory from the host's, and a stale one never becomes valid again.
 */
final class DeviceAddresses {
    private static final long FIRST = 1L << 60;
    private static final long GAP = 1L << 24;
    private static final AtomicLong NEXT = new AtomicLong(FIRST);

    private DeviceAddresses() {}

    static long next(long bytes) {
        return NEXT.getAndAdd(reach(bytes));
    }

    static long reach(long bytes) {
        return (2 * bytes + 2 * GAP) & -GAP;
    }

    static boolean wasGiven(long address) {
        return FIRST <= address && address < NEXT.get();
    }

    static boolean isBeyondTheHost(long address) {
        return address < 0 || address >= FIRST / 2;
    }
}
