package jcuda.compat.internal.platform.linux;

import static jcuda.compat.internal.link.Linkers.memory;

/**
 * Memory in pages of 2 MiB, where the system has them. They are pinned in half the time, and copied faster.
 *
 * @param block what {@code malloc} gave, which is one such page longer than was asked for
 */
public record HugePages(long block, long bytes) {
    /** Also a multiple of every ordinary page size. */
    private static final int PAGE_BYTES = 2 << 20;

    public static HugePages allocate(long bytes) {
        HugePages pages = new HugePages(memory().allocate(bytes + PAGE_BYTES), bytes);
        VirtualMemory.preferHugePages(pages.address(), bytes);
        return pages;
    }

    public long address() {
        return (block + PAGE_BYTES - 1) & -PAGE_BYTES;
    }

    public void free() {
        // malloc may keep the block for later.
        VirtualMemory.discard(address(), bytes);
        memory().free(block);
    }
}
