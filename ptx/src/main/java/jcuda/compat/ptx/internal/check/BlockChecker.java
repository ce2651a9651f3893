package jcuda.compat.ptx.internal.check;

import java.util.Arrays;
import java.util.List;
import jcuda.compat.ptx.internal.device.Region;
import jcuda.compat.ptx.internal.ir.AtomicOperation;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * Checks a block's accesses. Two that conflict are a race, unless both are strong or one of these lies between them:
 *
 * <ul>
 *   <li>a barrier of their block;
 *   <li>a shuffle, a vote or a volatile access of their warp;
 *   <li>a fence and a strong write in the first one's block, and then a strong read in the second one's.
 * </ul>
 */
public final class BlockChecker {
    private static final int WARP_SIZE = 32;

    private final Checker checker;
    private final List<Site> sites;
    private final Shadow shared;
    private final long[] warpTimes = new long[WARP_SIZE];
    private final int[] lastSites;
    private BlockHistory history = new BlockHistory(0);
    private long turnTime;
    private long barrierTime;
    private long fenceTime;
    private long acquireTime;

    BlockChecker(Checker checker, Shadow shared) {
        this.checker = checker;
        this.sites = checker.sites;
        this.shared = shared;
        this.lastSites = new int[checker.threads];
    }

    public void begin(long number) {
        history = new BlockHistory(number);
        synchronizeBlock();
        shared.validFrom = barrierTime;
        fenceTime = 0;
        acquireTime = 0;
    }

    /** To be called before each of the block's turns. */
    public void resume() {
        turnTime = checker.beginTurn(history);
    }

    public Shadow shared() {
        return shared;
    }

    public Shadow shadowOf(Region region) {
        return checker.shadowOf(region);
    }

    public void synchronizeBlock() {
        barrierTime = checker.tick();
        Arrays.fill(lastSites, -1);
    }

    public void synchronizeWarps(int warps) {
        long time = checker.tick();
        for (int left = warps; left != 0; left &= left - 1) {
            warpTimes[Integer.numberOfTrailingZeros(left)] = time;
        }
    }

    public void fence() {
        fenceTime = checker.tick();
    }

    /** The number of the site of a thread's last access since the last barrier, or -1. */
    public int lastSiteOf(int thread) {
        return lastSites[thread];
    }

    /**
     * Records a weak read if it is plainly right, as nearly all are. If not, it returns false, and {@link #read} must
     * follow. Compiled code calls this, and it is short so that HotSpot inlines it there.
     */
    public boolean triesRead(Shadow shadow, long address, int bytes, int number, int thread) {
        Page page = shadow.pageIfAny(address);
        if (page == null || page.cellBytes != bytes) {
            return false;
        }
        int cell = Page.cellOf(address, bytes);
        long[] reads = page.reads;
        long write = page.writes == null ? 0 : page.writes[cell];
        if (reads == null
                || !(write < turnTime
                        ? write == 0 && page.written
                        : write < barrierTime || Records.threadOf(write) == thread)) {
            return false;
        }
        long previous = reads[cell];
        if (isAnothers(previous, thread)) {
            if (page.earlierReads == null) {
                return false;
            }
            page.earlierReads[cell] = previous;
        }
        reads[cell] = Records.of(checker.time, thread, number);
        lastSites[thread] = number;
        return true;
    }

    /** The same for a write. */
    public boolean triesWrite(Shadow shadow, long address, int bytes, int number, int thread) {
        Page page = shadow.pageIfAny(address);
        long[] writes = page == null ? null : page.writes;
        int cell = Page.cellOf(address, bytes);
        if (page == null
                || writes == null
                || page.cellBytes != bytes
                || !isPlainlyOrdered(shadow, writes[cell], thread)
                || (page.reads != null && !isPlainlyOrdered(shadow, page.reads[cell], thread))
                || (page.earlierReads != null && !isPlainlyOrdered(shadow, page.earlierReads[cell], thread))) {
            return false;
        }
        writes[cell] = Records.of(checker.time, thread, number);
        noteWritten(shadow, page, address, bytes);
        lastSites[thread] = number;
        return true;
    }

    public void read(Shadow shadow, long address, int bytes, int number, int thread) {
        Page page = shadow.pageOf(address, bytes);
        int cell = Page.cellOf(address, page.cellBytes);
        if (!page.written && !isWritten(shadow, page, address, cell)) {
            neverWritten(shadow, address, number, thread);
        }
        long record = Records.of(checker.time, thread, number);
        readCell(shadow, page, address, cell, record, thread);
        for (int more = 1; more * page.cellBytes < bytes; more++) {
            readCell(shadow, page, address, cell + more, record, thread);
        }
        lastSites[thread] = number;
    }

    /** A write that changes nothing is harmless, as when many threads set a flag. */
    public void write(Shadow shadow, long address, int bytes, int number, int thread, boolean changes) {
        Page page = shadow.pageOf(address, bytes);
        int cell = Page.cellOf(address, page.cellBytes);
        long record = Records.of(checker.time, thread, number);
        writeCell(shadow, page, address, cell, record, changes);
        for (int more = 1; more * page.cellBytes < bytes; more++) {
            writeCell(shadow, page, address, cell + more, record, changes);
        }
        noteWritten(shadow, page, address, bytes);
        lastSites[thread] = number;
    }

    public void update(Shadow shadow, long address, int number, int thread) {
        Site site = sites.get(number);
        Page page = shadow.pageOf(address, site.bytes());
        boolean onlyWrites = site.atomic() != null
                && site.atomic().operation() == AtomicOperation.EXCH
                && !checker.observingSites.get(number);
        if (!onlyWrites && !page.written && !isWritten(shadow, page, address, Page.cellOf(address, page.cellBytes))) {
            neverWritten(shadow, address, number, thread);
        }
        write(shadow, address, site.bytes(), number, thread, true);
    }

    /** To be called after each strong access. */
    public void synchronizeThrough(int number) {
        long time = checker.tick();
        acquireTime = checker.observingSites.get(number) ? time : acquireTime;
        if (sites.get(number).writes()) {
            history.released = fenceTime;
            history.signalled = time;
        }
    }

    public void reportDivergence(int thread, Location barrier, int other, String whatOtherDoes, Location place) {
        checker.findings.divergence(history.number, thread, barrier, other, whatOtherDoes, place);
    }

    public void reportMask(int thread, Location location) {
        checker.findings.wrongMask(history.number, thread, location);
    }

    private void readCell(Shadow shadow, Page page, long address, int cell, long record, int thread) {
        long[] writes = page.writes;
        if (writes != null
                && !isPlainlyOrdered(shadow, writes[cell], thread)
                && (writes[cell] & Records.REPEATED) == 0) {
            judge(shadow, address, writes[cell], record);
        }
        long[] reads = page.ownReads();
        long previous = reads[cell];
        reads[cell] = record;
        if (isAnothers(previous, thread)) {
            page.ownEarlierReads()[cell] = previous;
        }
    }

    private void writeCell(Shadow shadow, Page page, long address, int cell, long record, boolean changes) {
        long[] writes = page.ownWrites();
        if (changes) {
            compare(shadow, address, writes, cell, record);
            compare(shadow, address, page.reads, cell, record);
            compare(shadow, address, page.earlierReads, cell, record);
        }
        boolean repeats = !changes && !isPlainlyOrdered(shadow, writes[cell], Records.threadOf(record));
        writes[cell] = repeats ? record | Records.REPEATED : record;
    }

    private void compare(Shadow shadow, long address, long @Nullable [] earlier, int cell, long record) {
        if (earlier != null && !isPlainlyOrdered(shadow, earlier[cell], Records.threadOf(record))) {
            judge(shadow, address, earlier[cell], record);
        }
    }

    private boolean isAnothers(long record, int thread) {
        return record != 0 && (Records.threadOf(record) != thread || record < turnTime);
    }

    private static void noteWritten(Shadow shadow, Page page, long address, int bytes) {
        if (!page.written && shadow.written != null) {
            shadow.written.add(address - shadow.start, bytes);
        }
    }

    private boolean isWritten(Shadow shadow, Page page, long address, int cell) {
        return shadow.written != null
                ? shadow.written.contains(address - shadow.start)
                : page.writes != null && page.writes[cell] >= shadow.validFrom;
    }

    /** The padding of a vector is never written. And a warp's old reduction reads past its values, and drops that. */
    private void neverWritten(Shadow shadow, long address, int number, int thread) {
        Site site = sites.get(number);
        if (site.startsInstruction() && !(shadow.region == null && site.order() == Site.Order.VOLATILE)) {
            checker.findings.neverWritten(new Findings.Access(site, history.number, thread), shadow, address);
        }
    }

    /** The quick test that nearly all accesses pass. */
    private boolean isPlainlyOrdered(Shadow shadow, long earlier, int thread) {
        return earlier < turnTime
                ? earlier < shadow.validFrom
                : earlier < barrierTime || Records.threadOf(earlier) == thread;
    }

    private void judge(Shadow shadow, long address, long earlier, long later) {
        Site first = sites.get(Records.siteOf(earlier));
        Site second = sites.get(Records.siteOf(later));
        if ((first.isStrong() && second.isStrong()) || isFirstGuess(first, second) || isFirstGuess(second, first)) {
            return;
        }
        BlockHistory block = shadow.region == null || earlier >= turnTime ? history : checker.blockOf(earlier);
        int other = Records.threadOf(earlier);
        int thread = Records.threadOf(later);
        boolean inBlock = block == history
                && (earlier < barrierTime
                        || other == thread
                        || (other / WARP_SIZE == thread / WARP_SIZE && earlier < warpTimes[thread / WARP_SIZE]));
        boolean released = first.isStrong() || earlier < (first.writes() ? block.released : block.signalled);
        if (!inBlock && !(released && earlier < acquireTime)) {
            checker.findings.race(
                    new Findings.Access(first, block.number, other),
                    new Findings.Access(second, history.number, thread),
                    shadow,
                    address);
        }
    }

    /** Whether a plain read only saves an atomic operation, or seeds it, as in CUDA's own {@code atomicAdd} by CAS. */
    private static boolean isFirstGuess(Site read, Site update) {
        Site.Atomic atomic = update.atomic();
        return !read.writes()
                && atomic != null
                && switch (atomic.operation()) {
                    case CAS, MIN, MAX -> true;
                    default -> false;
                };
    }
}
