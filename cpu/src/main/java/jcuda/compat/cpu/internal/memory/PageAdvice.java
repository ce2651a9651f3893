package jcuda.compat.cpu.internal.memory;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.Map;

/** What has been said about each page of a managed allocation. A range is widened to whole pages. */
public final class PageAdvice {
    /** Something that holds for a page or does not. */
    public enum Mark {
        READ_MOSTLY,
        PREFERS_DEVICE,
        PREFERS_HOST,
        ACCESSED_BY_DEVICE,
        ACCESSED_BY_HOST,
        PREFETCHED_TO_DEVICE,
        PREFETCHED_TO_HOST
    }

    private final Map<Mark, BitSet> pages = new EnumMap<>(Mark.class);

    public synchronized void set(Mark mark, boolean value, long offset, long bytes) {
        pagesWith(mark).set(firstPage(offset), endPage(offset, bytes), value);
    }

    public synchronized boolean holdsThroughout(Mark mark, long offset, long bytes) {
        return pagesWith(mark).nextClearBit(firstPage(offset)) >= endPage(offset, bytes);
    }

    private BitSet pagesWith(Mark mark) {
        return pages.computeIfAbsent(mark, absent -> new BitSet());
    }

    private static int firstPage(long offset) {
        return Math.toIntExact(offset / Block.PAGE);
    }

    private static int endPage(long offset, long bytes) {
        return firstPage(offset + bytes - 1) + 1;
    }
}
