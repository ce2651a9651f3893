package jcuda.compat.internal.arguments;

import jcuda.Pointer;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.shape.Shape;

/** The sizes in bytes that the expressions in the tables compute. */
public final class HostSizes {
    private HostSizes() {}

    /** Gives 0 for a negative count, which the library refuses by itself. */
    public static long times(long count, int bytesEach) {
        return count <= 0 || bytesEach <= 0 ? 0 : Shape.times(count, bytesEach);
    }

    /** For a result that the caller may decline with a blank pointer. */
    public static int ifGiven(Pointer pointer, int bytes) {
        return PointerArguments.isNull(pointer) ? 0 : bytes;
    }

    public static long ifGiven(Pointer pointer, long bytes) {
        return PointerArguments.isNull(pointer) ? 0 : bytes;
    }

    /** For an input that the library reads only while a switch is on. */
    public static int ifSet(int flag, int bytes) {
        return flag == 0 ? 0 : bytes;
    }
}
