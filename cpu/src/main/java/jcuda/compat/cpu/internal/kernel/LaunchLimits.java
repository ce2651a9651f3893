package jcuda.compat.cpu.internal.kernel;

/** The nominal limits of launches. They are an H100's, so that what can be launched on a GPU can be launched here. */
public final class LaunchLimits {
    public static final int WARP = 32;
    public static final int BLOCK_THREADS = 1024;
    public static final int BLOCK_DEPTH = 64;
    public static final int GRID_HEIGHT = 65_535;
    /** What a block may have without {@code cuFuncSetAttribute}. */
    public static final int SHARED_BYTES = 48 << 10;

    public static final int OPT_IN_SHARED_BYTES = 227 << 10;
    public static final int RESERVED_SHARED_BYTES = 1 << 10;
    public static final int PROCESSOR_SHARED_BYTES = OPT_IN_SHARED_BYTES + RESERVED_SHARED_BYTES;
    public static final int PROCESSOR_THREADS = 2048;
    public static final int PROCESSOR_BLOCKS = 32;
    public static final int PROCESSOR_REGISTERS = 64 << 10;
    /** Each core counts as a multiprocessor. */
    public static final int PROCESSORS = Runtime.getRuntime().availableProcessors();

    /** What every kernel is said to use: so few that they never limit its occupancy. */
    static final int THREAD_REGISTERS = PROCESSOR_REGISTERS / PROCESSOR_THREADS;

    /** A cooperative launch may fill this many multiprocessors, however few cores there are. */
    static final int COOPERATING_PROCESSORS = Math.max(PROCESSORS, 132);

    private LaunchLimits() {}
}
