package jcuda.compat.ptx.internal.check;

import java.util.Arrays;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.device.WrittenBytes;
import org.jspecify.annotations.Nullable;

/** The latest accesses to an allocation, or to a block's shared memory. */
public final class Shadow {
    /** Null for shared memory. */
    final @Nullable Region region;

    final @Nullable WrittenBytes written;
    final long start;

    /** Older records are void: 0 stands for none, and shared memory has those of earlier blocks. */
    long validFrom = 1;

    private final Checker checker;
    private final long end;
    private final long firstPage;
    private final @Nullable Page[] pages;

    Shadow(Checker checker, @Nullable Region region, long bytes) {
        this.checker = checker;
        this.region = region;
        this.written = region == null ? null : region.written();
        this.start = region == null ? 0 : region.address();
        this.end = start + bytes;
        this.firstPage = start >>> Page.BITS;
        this.pages = new Page[(int) ((end >>> Page.BITS) - firstPage + 1)];
    }

    /** The page of an aligned access, with cells that are no larger than it. */
    Page pageOf(long address, int bytes) {
        Page page = pageIfAny(address);
        return page != null && page.cellBytes <= bytes ? page : preparePage(address, bytes);
    }

    @Nullable
    Page pageIfAny(long address) {
        long number = (address >>> Page.BITS) - firstPage;
        return number >= 0 && number < pages.length ? pages[(int) number] : null;
    }

    long[] allocate(int records) {
        if (region != null) {
            checker.noteShadowBytes((long) records * Long.BYTES);
        }
        return new long[records];
    }

    void clear() {
        Arrays.fill(pages, null);
    }

    String describe(long address) {
        return "offset " + (address - start) + " of " + (region == null ? "the block's shared memory" : region);
    }

    private Page preparePage(long address, int bytes) {
        int number = (int) ((address >>> Page.BITS) - firstPage);
        Page page = pages[number];
        if (page == null) {
            long from = address & -Page.BYTES;
            int length = (int) Math.min(end - from, Page.BYTES);
            boolean whole =
                    region != null && (written == null || (from >= start && written.containsAll(from - start, length)));
            page = new Page(this, length, bytes, whole);
            pages[number] = page;
        }
        if (bytes < page.cellBytes) {
            page.splitInto(bytes);
        }
        return page;
    }
}
