package jcuda.compat.ptx.internal.grid;

import java.lang.invoke.VarHandle;
import java.util.Arrays;
import java.util.Objects;
import jcuda.compat.ptx.internal.check.BlockChecker;
import jcuda.compat.ptx.internal.check.Shadow;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.ir.GenericAddresses;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.math.Atomics;
import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.syntax.Space;
import org.jspecify.annotations.Nullable;

/**
 * Any access of a block to memory, with all checks. Compiled code has faster ways for the usual cases, and comes here
 * for the rest and for every fault. It passes the address without the site's offset, and the site by its number.
 */
public final class BlockMemory {
    private static final int CACHED_SITES = 64;

    private final Block block;
    private final Site[] sites;
    private final GlobalMemory global;
    private final @Nullable BlockChecker checker;
    private final Window[] lastWindows = new Window[CACHED_SITES];
    private @Nullable Origin[] origins = new Origin[0];
    private boolean watchesGlobal;

    BlockMemory(Block block) {
        this.block = block;
        this.sites = block.grid.program.sites();
        this.global = block.grid.global;
        this.checker = block.checker;
        Arrays.fill(lastWindows, Window.NONE);
    }

    /** Takes a number from {@link Program#numberOf}. */
    public Origin origin(int number) {
        Origin known = number < origins.length ? origins[number] : null;
        return known != null ? known : findOrigin(number);
    }

    public long load(long base, int number, int thread) {
        Site site = sites[number];
        long address = base + site.offset();
        Space space = spaceOf(site, address);
        if (space != Space.GLOBAL) {
            long value = Words.read(words(site, space, (int) address, thread), (int) address, site.bytes());
            if (checker != null && space == Space.SHARED) {
                checker.read(checker.shared(), address & Integer.MAX_VALUE, number, thread);
            }
            return value;
        }
        Window window = window(site, address, thread);
        long value = window.read(address, site.bytes());
        if (site.isStrong()) {
            watchesGlobal = true;
            VarHandle.acquireFence();
        }
        if (checker != null) {
            checker.read(shadowOf(window, checker), address, number, thread);
        }
        return value;
    }

    public void store(long base, long value, int number, int thread) {
        Site site = sites[number];
        long address = base + site.offset();
        Space space = spaceOf(site, address);
        long stored = value & Words.maskOf(site.bytes());
        if (space != Space.GLOBAL) {
            int[] words = words(site, space, (int) address, thread);
            if (checker != null && space == Space.SHARED) {
                boolean changes = Words.read(words, (int) address, site.bytes()) != stored;
                checker.write(checker.shared(), address & Integer.MAX_VALUE, number, thread, changes);
            }
            Words.write(words, (int) address, site.bytes(), value);
            return;
        }
        Window window = window(site, address, thread);
        if (checker != null) {
            checker.write(
                    shadowOf(window, checker), address, number, thread, window.read(address, site.bytes()) != stored);
        }
        if (site.isStrong()) {
            VarHandle.releaseFence();
        }
        window.write(address, site.bytes(), value);
    }

    /** Returns the old value. */
    public long update(long base, long operand, long replacement, int number, int thread) {
        Site site = sites[number];
        Site.Atomic atomic = Objects.requireNonNull(site.atomic());
        long address = base + site.offset();
        Space space = spaceOf(site, address);
        if (space != Space.GLOBAL) {
            int[] words = words(site, space, (int) address, thread);
            long old = Words.read(words, (int) address, site.bytes());
            Words.write(words, (int) address, site.bytes(), Atomics.apply(atomic, old, operand, replacement, false));
            if (checker != null) {
                checker.update(checker.shared(), address & Integer.MAX_VALUE, number, thread);
            }
            return old;
        }
        Window window = window(site, address, thread);
        watchesGlobal = true;
        if (checker != null) {
            checker.update(shadowOf(window, checker), address, number, thread);
        }
        while (true) {
            long old = window.read(address, site.bytes());
            if (window.compareAndSet(
                    address, site.bytes(), old, Atomics.apply(atomic, old, operand, replacement, true))) {
                return old;
            }
        }
    }

    public void fence() {
        VarHandle.fullFence();
        if (checker != null) {
            checker.fence();
        }
    }

    /** Explains an access to an array of words that has thrown. */
    public KernelFault faultOf(int base, int number, int thread) {
        Site site = sites[number];
        return faultIn(site, site.space(), base + (int) site.offset(), thread);
    }

    /** Reads at a generic address, for one of CUDA's own functions. */
    long read(long address, int bytes, int thread, Location location) {
        Site site = new Site(0, location, Space.GENERIC, 0, bytes, bytes, false, Site.Order.WEAK, null, true);
        Space space = spaceOf(site, address);
        return space == Space.GLOBAL
                ? window(site, address, thread).read(address, bytes)
                : Words.read(words(site, space, (int) address, thread), (int) address, bytes);
    }

    /** Whether the block has looked at what other blocks write, since this was last asked. */
    boolean hasWatchedGlobal() {
        boolean watched = watchesGlobal;
        watchesGlobal = false;
        return watched;
    }

    private Origin findOrigin(int number) {
        long address = block.grid.program.addressOfOrigin(number, block.parameters);
        Origin origin = new Origin(address, global.around(address));
        origins = Arrays.copyOf(origins, Math.max(origins.length, number + 1));
        origins[number] = origin;
        return origin;
    }

    private static Space spaceOf(Site site, long address) {
        Space space = site.space();
        return space == Space.GENERIC ? GenericAddresses.spaceOf(address) : space == Space.CONST ? Space.GLOBAL : space;
    }

    private int[] words(Site site, Space space, int address, int thread) {
        int[] words = arrayOf(space, thread);
        if ((address & (site.alignment() - 1)) != 0
                || address < 0
                || address > words.length * Integer.BYTES - site.bytes()
                || (space != Space.SHARED && isForbidden(site, space))) {
            throw faultIn(site, space, address, thread);
        }
        return words;
    }

    private int[] arrayOf(Space space, int thread) {
        return space == Space.SHARED ? block.shared : space == Space.LOCAL ? block.locals[thread] : block.parameters;
    }

    private static boolean isForbidden(Site site, Space space) {
        return space == Space.LOCAL ? site.atomic() != null : space == Space.PARAM && site.writes();
    }

    private Window window(Site site, long address, int thread) {
        Window window = lastWindows[site.number() & (CACHED_SITES - 1)];
        return window.holds(address, site.bytes()) && (address & (site.alignment() - 1)) == 0
                ? window
                : findWindow(site, address, thread);
    }

    private Window findWindow(Site site, long address, int thread) {
        Window window = global.around(address);
        if (!window.holds(address, site.bytes()) || (address & (site.alignment() - 1)) != 0) {
            String place = "0x" + Long.toHexString(address) + ", " + global.describe(address);
            throw fault(site, address, thread, window.holds(address, 1), place);
        }
        lastWindows[site.number() & (CACHED_SITES - 1)] = window;
        return window;
    }

    private static Shadow shadowOf(Window window, BlockChecker checker) {
        if (window.shadow == null) {
            window.shadow = checker.shadowOf(Objects.requireNonNull(window.region));
        }
        return window.shadow;
    }

    private KernelFault faultIn(Site site, Space space, int address, int thread) {
        if (isForbidden(site, space)) {
            String problem = space + " memory allows no " + site.describe();
            return block.fault(KernelFault.Reason.INVALID_ADDRESS_SPACE, thread, site.location(), problem);
        }
        int bytes = arrayOf(space, thread).length * Integer.BYTES;
        String place = "offset " + address + " of " + (space == Space.SHARED ? "the block's " : "the thread's ") + bytes
                + " bytes of " + space + " memory";
        return fault(site, address, thread, address >= 0 && address < bytes, place);
    }

    private KernelFault fault(Site site, long address, int thread, boolean startsInside, String place) {
        boolean misaligned = startsInside && (address & (site.alignment() - 1)) != 0;
        return block.fault(
                misaligned ? KernelFault.Reason.MISALIGNED_ADDRESS : KernelFault.Reason.ILLEGAL_ADDRESS,
                thread,
                site.location(),
                (misaligned ? "misaligned " : "out-of-bounds ") + site.describe() + " at " + place);
    }
}
