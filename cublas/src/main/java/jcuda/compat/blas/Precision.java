package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.MemoryType;
import jcuda.compat.internal.link.Frame;

/** The C functions of one element type, and how its scalars lie in memory. */
enum Precision {
    SINGLE("S"),
    DOUBLE("D");

    private final String letter;

    Precision(String letter) {
        this.letter = letter;
    }

    /** Checks that all operands have one type that BLAS has, and lie where the device can reach them. */
    static Precision of(Device device, List<? extends Memory<?>> operands) {
        Class<?> type = operands.get(0).arrayType();
        for (Memory<?> operand : operands) {
            if (operand.arrayType() != type || (type != float[].class && type != double[].class)) {
                throw new IllegalArgumentException(
                        "BLAS takes operands that are all float or all double, not " + operands);
            }
            if (operand.type() == MemoryType.DEVICE && operand.device().ordinal() != device.ordinal()) {
                throw new IllegalArgumentException(
                        "The " + operand + " is on " + operand.device() + ", not on " + device);
            }
        }
        return type == float[].class ? SINGLE : DOUBLE;
    }

    /** Picks the function of this precision. */
    <F> F pick(F single, F wide) {
        return this == SINGLE ? single : wide;
    }

    String function(String routine) {
        return "cublas" + letter + routine;
    }

    long scalar(Frame frame, double value) {
        return frame.slot(this == SINGLE ? Float.floatToRawIntBits((float) value) : Double.doubleToRawLongBits(value));
    }

    double read(long address) {
        return this == SINGLE ? memory().getFloat(address) : memory().getDouble(address);
    }
}
