package jcuda.compat.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.link.Frame;
import jcuda.cuComplex;
import jcuda.cuDoubleComplex;

/** Complex numbers that travel by value. The C-level interfaces take and give them at an address. */
public final class ComplexValues {
    public static final int MAX_BYTES = 2 * Double.BYTES;

    private ComplexValues() {}

    public static long in(Frame frame, cuComplex value) {
        long address = frame.allocate(MAX_BYTES);
        memory().putFloat(address, value.x);
        memory().putFloat(address + Float.BYTES, value.y);
        return address;
    }

    public static long in(Frame frame, cuDoubleComplex value) {
        long address = frame.allocate(MAX_BYTES);
        memory().putDouble(address, value.x);
        memory().putDouble(address + Double.BYTES, value.y);
        return address;
    }

    public static cuComplex readComplex(long address) {
        return cuComplex.cuCmplx(memory().getFloat(address), memory().getFloat(address + Float.BYTES));
    }

    public static cuDoubleComplex readDoubleComplex(long address) {
        return cuDoubleComplex.cuCmplx(memory().getDouble(address), memory().getDouble(address + Double.BYTES));
    }
}
