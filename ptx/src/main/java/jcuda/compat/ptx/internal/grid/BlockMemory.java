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
    private final int[] shared;
    private final GlobalMemory global;
    private final @Nullable BlockChecker checker;
    private final Window[] lastWindows = new Window[CACHED_SITES];
    private @Nullable Origin[] origins = new Origin[0];
    private boolean watchesGlobal;

    BlockMemory(Block block) {
        this.block = block;
        this.sites = block.grid.program.sites();
        this.shared = block.shared;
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
        long value;
        if (space == Space.GLOBAL) {
            value = loadGlobal(address, site.bytes(), site.alignment(), number, thread);
        } else if (space == Space.SHARED) {
            value = loadShared((int) address, site.bytes(), site.alignment(), number, thread);
        } else {
            return Words.read(words(site, space, (int) address, thread), (int) address, site.bytes());
        }
        if (site.isStrong()) {
            VarHandle.acquireFence();
            afterStrong(space, number);
        }
        return value;
    }

    public void store(long base, long value, int number, int thread) {
        Site site = sites[number];
        long address = base + site.offset();
        Space space = spaceOf(site, address);
        if (site.isStrong()) {
            VarHandle.releaseFence();
        }
        if (space == Space.GLOBAL) {
            storeGlobal(address, value, site.bytes(), site.alignment(), number, thread);
        } else if (space == Space.SHARED) {
            storeShared((int) address, value, site.bytes(), site.alignment(), number, thread);
        } else {
            Words.write(words(site, space, (int) address, thread), (int) address, site.bytes(), value);
        }
        if (site.isStrong()) {
            afterStrong(space, number);
        }
    }

    private long loadGlobal(long address, int bytes, int alignment, int number, int thread) {
        Window window = window(address, bytes, alignment, number, thread);
        if (checker != null) {
            checker.read(shadowOf(window, checker), address, bytes, number, thread);
        }
        return window.read(address, bytes);
    }

    private void storeGlobal(long address, long value, int bytes, int alignment, int number, int thread) {
        Window window = window(address, bytes, alignment, number, thread);
        if (checker != null) {
            boolean changes = window.read(address, bytes) != (value & Words.maskOf(bytes));
            checker.write(shadowOf(window, checker), address, bytes, number, thread, changes);
        }
        window.write(address, bytes, value);
    }

    private long loadShared(int address, int bytes, int alignment, int number, int thread) {
        if (!Words.holds(shared, address, bytes, alignment)) {
            throw faultIn(sites[number], Space.SHARED, address, thread);
        } else if (checker != null) {
            checker.read(checker.shared(), address, bytes, number, thread);
        }
        return Words.read(shared, address, bytes);
    }

    private void storeShared(int address, long value, int bytes, int alignment, int number, int thread) {
        if (!Words.holds(shared, address, bytes, alignment)) {
            throw faultIn(sites[number], Space.SHARED, address, thread);
        } else if (checker != null) {
            boolean changes = Words.read(shared, address, bytes) != (value & Words.maskOf(bytes));
            checker.write(checker.shared(), address, bytes, number, thread, changes);
        }
        Words.write(shared, address, bytes, value);
    }

    /** Returns the old value. */
    public long update(long base, long operand, long replacement, int number, int thread) {
        Site site = sites[number];
        Site.Atomic atomic = Objects.requireNonNull(site.atomic());
        long address = base + site.offset();
        Space space = spaceOf(site, address);
        int bytes = site.bytes();
        long old;
        if (space == Space.GLOBAL) {
            Window window = window(address, bytes, site.alignment(), number, thread);
            do {
                old = window.read(address, bytes);
            } while (!window.compareAndSet(
                    address, bytes, old, Atomics.apply(atomic, old, operand, replacement, true)));
            if (checker != null) {
                checker.update(shadowOf(window, checker), address, block.siteForReports(number, thread), thread);
            }
        } else {
            int offset = (int) address;
            old = Words.read(words(site, space, offset, thread), offset, bytes);
            Words.write(shared, offset, bytes, Atomics.apply(atomic, old, operand, replacement, false));
            if (checker != null) {
                checker.update(checker.shared(), offset, block.siteForReports(number, thread), thread);
            }
        }
        afterStrong(space, number);
        return old;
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
                ? windowFor(site, address, thread).read(address, bytes)
                : Words.read(words(site, space, (int) address, thread), (int) address, bytes);
    }

    /** Whether the block has looked at what other blocks write, since this was last asked. */
    boolean hasWatchedGlobal() {
        boolean watched = watchesGlobal;
        watchesGlobal = false;
        return watched;
    }

    private void afterStrong(Space space, int number) {
        watchesGlobal |= space == Space.GLOBAL;
        if (checker != null) {
            checker.synchronizeThrough(number);
        }
    }

    private Origin findOrigin(int number) {
        long address = block.grid.program.addressOfOrigin(number, block.parameters);
        Window window = global.around(address);
        Origin origin = new Origin(
                address, window, checker == null || window.region == null ? null : shadowOf(window, checker));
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
        if (!Words.holds(words, address, site.bytes(), site.alignment()) || isForbidden(site, space)) {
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

    private Window window(long address, int bytes, int alignment, int number, int thread) {
        Window window = lastWindows[number & (CACHED_SITES - 1)];
        if (!window.holds(address, bytes) || (address & (alignment - 1)) != 0) {
            window = windowFor(sites[number], address, thread);
            lastWindows[number & (CACHED_SITES - 1)] = window;
        }
        return window;
    }

    private Window windowFor(Site site, long address, int thread) {
        Window window = global.around(address);
        if (!window.holds(address, site.bytes()) || (address & (site.alignment() - 1)) != 0) {
            String place = "0x" + Long.toHexString(address) + ", " + global.describe(address);
            throw fault(site, address, thread, window.holds(address, 1), place);
        }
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
