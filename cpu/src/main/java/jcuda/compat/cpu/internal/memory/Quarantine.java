package jcuda.compat.cpu.internal.memory;

import java.util.ArrayDeque;
import java.util.Deque;
import jcuda.compat.internal.lifetime.FreedBuffers;
import jcuda.compat.internal.platform.linux.VirtualMemory;

/**
 * Keeps the addresses of freed pinned and managed memory out of use for a while. Those are real addresses, and once
 * {@code malloc} has them back, a stale pointer cannot be told from a good one.
 */
final class Quarantine {
    private static final int MAX_BLOCKS = 1024;
    /** A multiple of every system's page size. */
    private static final long DISCARD_UNIT = 1 << 16;

    private record Freed(Block block, Runnable forget) {}

    private final long maxBytes;
    private final Deque<Freed> blocks = new ArrayDeque<>();
    private long bytes;

    Quarantine(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /** Takes over a block, and has its allocation forgotten before it is really freed. */
    synchronized void add(Block block, Runnable forget) {
        discardPages(block);
        while (!blocks.isEmpty() && (blocks.size() == MAX_BLOCKS || bytes + block.bytes() > maxBytes)) {
            Freed oldest = blocks.remove();
            bytes -= oldest.block().bytes();
            oldest.forget().run();
            // The program may still have a buffer of it, which must not come to show what malloc puts there.
            FreedBuffers.whenUnreachable(oldest.block().start(), oldest.block()::free);
        }
        blocks.add(new Freed(block, forget));
        bytes += block.bytes();
    }

    /** Gives the system the memory behind the addresses, which stay valid. */
    private static void discardPages(Block block) {
        long from = (block.start() + DISCARD_UNIT - 1) & -DISCARD_UNIT;
        long to = (block.start() + block.bytes()) & -DISCARD_UNIT;
        if (from < to) {
            VirtualMemory.discard(from, to - from);
        }
    }
}
