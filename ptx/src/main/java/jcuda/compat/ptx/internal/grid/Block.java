package jcuda.compat.ptx.internal.grid;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import jcuda.compat.ptx.internal.check.BlockChecker;
import jcuda.compat.ptx.internal.check.Shadow;
import jcuda.compat.ptx.internal.device.Dimensions;
import jcuda.compat.ptx.internal.device.KernelFault;
import jcuda.compat.ptx.internal.device.Launch;
import jcuda.compat.ptx.internal.ir.Slot;
import jcuda.compat.ptx.internal.ir.Special;
import jcuda.compat.ptx.internal.ir.Stop;
import jcuda.compat.ptx.internal.source.Location;
import org.jspecify.annotations.Nullable;

/** The state of a running block. Compiled code reads the public fields. One object serves many blocks in turn. */
@SuppressWarnings("EnumOrdinal") // Compiled code indexes arrays with them.
public final class Block {
    private static final int[] NO_WORDS = {};
    private static final int MAX_PLACES = 5;

    /** The launch's values that are the same for all threads, by {@link Special}. */
    public final int[] uniforms;

    /** Each thread's coordinates. */
    public final int[] x;

    public final int[] y;
    public final int[] z;

    /** Shared, local and parameter memory are arrays of words, on which the JVM is fastest. */
    public final int[] shared;

    public final int[] parameters;
    public final int[][] locals;

    /** By {@link Slot}, and then by thread. */
    public final long[][] slots;

    public final short[] exits;
    public final BlockMemory memory;

    /** These two are null unless the launch is checked. */
    public final @Nullable BlockChecker checker;

    public final @Nullable Shadow sharedShadow;

    final Grid grid;
    final int threads;
    final Frame kernel;
    final Warps live;

    /** The groups that have threads, with the one that is furthest behind first. */
    final List<Group> groups = new ArrayList<>();

    /** The frame whose code runs, or whose call is being served. */
    Frame frame;

    private long number;

    Block(Grid grid, int worker) {
        this.grid = grid;
        Launch launch = grid.launch;
        Dimensions size = launch.block();
        threads = (int) size.count();
        x = new int[threads];
        y = new int[threads];
        z = new int[threads];
        for (int thread = 0; thread < threads; thread++) {
            x[thread] = thread % size.x();
            y[thread] = thread / size.x() % size.y();
            z[thread] = thread / size.x() / size.y();
        }
        int sharedBytes = grid.program.reach().sharedBytesWith(launch.dynamicSharedBytes());
        uniforms = new int[Special.values().length];
        set(Special.NTID_X, size.x(), size.y(), size.z());
        set(
                Special.NCTAID_X,
                launch.grid().x(),
                launch.grid().y(),
                launch.grid().z());
        set(Special.SMID, worker, grid.device.cores(), launch.dynamicSharedBytes());
        set(Special.WORKSPACE_HIGH, (int) (launch.workspace() >>> Integer.SIZE), (int) launch.workspace(), grid.id);
        uniforms[Special.TOTAL_SHARED_BYTES.ordinal()] = sharedBytes;
        shared = new int[Words.countFor(sharedBytes)];
        parameters = grid.parameters;
        kernel = new Frame(grid.program.kernel(), 0, 0, threads);
        frame = kernel;
        locals = new int[threads][];
        Arrays.setAll(locals, thread -> frame.localEnd() == 0 ? NO_WORDS : new int[Words.countFor(frame.localEnd())]);
        slots = new long[Slot.values().length][threads];
        exits = new short[threads];
        live = new Warps(Warps.countFor(threads));
        checker = grid.checker == null ? null : grid.checker.newBlock(sharedBytes);
        sharedShadow = checker == null ? null : checker.shared();
        memory = new BlockMemory(this);
    }

    void begin(long blockNumber) {
        number = blockNumber;
        Dimensions size = grid.launch.grid();
        long row = size.y() == 1 && size.z() == 1 ? 0 : number / size.x();
        set(Special.CTAID_X, (int) (number - row * size.x()), (int) (row % size.y()), (int) (row / size.y()));
        if (checker != null) {
            checker.begin(number);
        }
    }

    void passBarrier() {
        kernel.passBarrier();
        if (checker != null) {
            checker.synchronizeBlock();
        }
    }

    long[] slot(Slot slot) {
        return slots[slot.ordinal()];
    }

    /** Puts a group among those that have threads. */
    Group list(Group group) {
        if (!group.listed) {
            int index = groups.size();
            while (index > 0 && group.isBehind(groups.get(index - 1))) {
                index--;
            }
            groups.add(index, group);
            group.listed = true;
        }
        return group;
    }

    String coordinates() {
        return grid.launch.grid().coordinatesOf(number);
    }

    String coordinatesOf(int thread) {
        return grid.launch.block().coordinatesOf(thread);
    }

    KernelFault fault(KernelFault.Reason reason, int thread, Location location, String problem) {
        List<Location> chain = new ArrayList<>(List.of(location));
        chain.addAll(callsOf(thread));
        // With -G, CUDA's own functions are called and not inlined.
        boolean hasSource = chain.stream().anyMatch(Location::isInUsersSource);
        List<String> places = chain.stream()
                .dropWhile(place -> hasSource && !place.isInUsersSource())
                .limit(MAX_PLACES)
                .map(Location::toString)
                .toList();
        return new KernelFault(
                reason,
                "kernel " + grid.program.name() + ", block " + coordinates() + ", thread " + coordinatesOf(thread)
                        + ", at " + String.join(", called from ", places) + ": " + problem);
    }

    /** The number under which the checker is to know a site: for one in CUDA's headers, that of the user's call. */
    int siteForReports(int number, int thread) {
        if (grid.checker == null
                || frame.depth == 0
                || grid.program.sites()[number].location().isInUsersSource()) {
            return number;
        }
        for (Location call : callsOf(thread)) {
            if (call.isInUsersSource()) {
                return grid.checker.siteCalledFrom(number, call);
            }
        }
        return number;
    }

    /** From the innermost on. */
    private List<Location> callsOf(int thread) {
        List<Location> calls = new ArrayList<>();
        for (Frame inner = frame;
                inner.depth > 0 && calls.size() < 2 * MAX_PLACES;
                inner = inner.callers[thread].frame) {
            if (inner.callers[thread].entry.stop instanceof Stop.Call call) {
                calls.add(call.location());
            }
        }
        return calls;
    }

    /** Sets three that follow each other. */
    private void set(Special first, int a, int b, int c) {
        uniforms[first.ordinal()] = a;
        uniforms[first.ordinal() + 1] = b;
        uniforms[first.ordinal() + 2] = c;
    }
}
