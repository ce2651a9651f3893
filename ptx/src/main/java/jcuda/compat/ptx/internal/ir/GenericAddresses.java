package jcuda.compat.ptx.internal.ir;

import jcuda.compat.ptx.internal.syntax.Space;

/**
 * The windows through which generic addresses reach the other state spaces. They lie above what a process can map. All
 * else is global memory, and that includes constant memory.
 */
public final class GenericAddresses {
    private static final long FIRST = 1L << 59;
    private static final long SIZE = 1L << Integer.SIZE;

    public static final long SHARED = FIRST + SIZE;
    public static final long LOCAL = FIRST + 3 * SIZE;
    public static final long PARAM = FIRST + 5 * SIZE;
    public static final long FUNCTIONS = FIRST + 7 * SIZE;

    private GenericAddresses() {}

    /** What turns an address in the space into a generic one. */
    public static long windowOf(Space space) {
        return switch (space) {
            case SHARED -> SHARED;
            case LOCAL -> LOCAL;
            case PARAM -> PARAM;
            default -> 0;
        };
    }

    /** A window reaches as far below its start as above, so that an index of -1 is still reported in its space. */
    public static Space spaceOf(long address) {
        long window = (address + SIZE / 2) & -SIZE;
        if (window == SHARED) {
            return Space.SHARED;
        }
        return window == LOCAL ? Space.LOCAL : window == PARAM ? Space.PARAM : Space.GLOBAL;
    }

    public static boolean isIn(long address, long window) {
        return windowOf(spaceOf(address)) == window;
    }
}
