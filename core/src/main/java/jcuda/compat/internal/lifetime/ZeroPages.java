package jcuda.compat.internal.lifetime;

import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import jcuda.compat.internal.platform.linux.VirtualMemory;

/**
 * Puts pages of zeros where CUDA has freed host memory. The driver either unmaps such a range, and we map it, or keeps
 * it reserved without access, and we allow access. It maps its own pages over the latter when it uses them again.
 */
final class ZeroPages {
    /** The driver changes no less than this at once, so such a piece has one boundary between mappings at most. */
    private static final long PIECE_BYTES = 2 << 20;

    /** Half of Linux's default limit. The JVM would not survive reaching that. */
    private static final int MAX_MAPPINGS = 32_768;

    /** The end of each mapping of ours, by its start. Only {@link FreedBuffers} changes it, under its lock. */
    private static final NavigableMap<Long, Long> MAPPINGS = new ConcurrentSkipListMap<>();

    private ZeroPages() {}

    static int count() {
        return MAPPINGS.size();
    }

    static boolean contains(long address) {
        return contains(address, address + 1);
    }

    /** Makes the range accessible, and returns whether all of it is ours now, so that it will stay so. */
    static boolean cover(long start, long end) {
        long page = VirtualMemory.pageBytes();
        return count() >= MAX_MAPPINGS || coverPages(start & -page, (end + page - 1) & -page, page);
    }

    /** Unmaps what none of the ranges overlaps. They are given as their ends by their starts. */
    static void retain(Map<Long, Long> ranges) {
        Set<Long> needed = new HashSet<>();
        ranges.forEach(
                (start, end) -> needed.addAll(MAPPINGS.subMap(contains(start) ? MAPPINGS.floorKey(start) : start, end)
                        .keySet()));
        MAPPINGS.forEach((start, end) -> {
            if (!needed.contains(start)) {
                MAPPINGS.remove(start);
                VirtualMemory.unmap(start, end - start);
            }
        });
    }

    private static boolean contains(long start, long end) {
        Map.Entry<Long, Long> below = MAPPINGS.floorEntry(start);
        return below != null && end <= below.getValue();
    }

    private static boolean coverPages(long start, long end, long page) {
        long bytes = end - start;
        if (bytes == 0 || contains(start, end)) {
            return true;
        }
        if (VirtualMemory.mapZeros(start, bytes)) {
            MAPPINGS.put(start, end);
            return true;
        }
        if (bytes <= PIECE_BYTES) {
            // What can be read is in use again, perhaps by another library, and keeps the permissions that it has.
            boolean firstReadable = VirtualMemory.isPageReadable(start);
            boolean uniform = bytes == page || firstReadable == VirtualMemory.isPageReadable(end - page);
            if ((uniform && (firstReadable || VirtualMemory.allowAccess(start, bytes))) || bytes == page) {
                return false;
            }
        }
        long middle = (start + bytes / 2) & -page;
        boolean lowerIsOurs = coverPages(start, middle, page);
        return coverPages(middle, end, page) && lowerIsOurs;
    }
}
