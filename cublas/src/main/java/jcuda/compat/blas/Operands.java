package jcuda.compat.blas;

import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.MemoryType;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.shape.Footprint;
import org.jspecify.annotations.Nullable;

/**
 * Checks the operands of one routine, beginning with its result: they have one precision, the device can reach them,
 * and nothing that is read shares an element with the result. The GPU's threads would race for such an element.
 */
final class Operands {
    private final Device device;
    private final Memory<?> first;
    private final Precision precision;
    private final @Nullable Footprint written;
    private PointerMode mode = PointerMode.HOST;

    private Operands(Device device, Memory<?> first, @Nullable Footprint written) {
        this.device = device;
        this.first = first;
        this.precision = admit(first);
        this.written = written;
    }

    static Operands writing(Device device, Memory<?> vector) {
        return new Operands(device, vector, footprintOf(vector));
    }

    static Operands writing(Device device, Matrix<?> matrix) {
        return new Operands(device, matrix.memory(), matrix.footprint());
    }

    /** For a routine whose result goes to the host. */
    static Operands readingOnly(Device device, Memory<?> vector) {
        return new Operands(device, vector, null).reading("x", vector);
    }

    static Footprint footprintOf(Memory<?> vector) {
        Region<?> region = FacadeAccess.INSTANCE.regionOf(vector);
        region.requireOnlyOwnElements();
        return region.footprint();
    }

    Precision precision() {
        return precision;
    }

    PointerMode mode() {
        return mode;
    }

    Operands reading(String name, Memory<?> vector) {
        return reading(name, vector, footprintOf(vector));
    }

    Operands reading(String name, Matrix<?> matrix) {
        return reading(name, matrix.memory(), matrix.footprint());
    }

    /** For an operand that is not read if its factor is zero. */
    Operands reading(String name, Matrix<?> matrix, Scalar factor) {
        return factor.isKnownToBeZero() ? including(matrix.memory()) : reading(name, matrix);
    }

    /** For an operand that may be the result itself, since each element depends on itself alone. */
    Operands readingInPlace(String name, Memory<?> vector) {
        return footprintOf(vector).equals(written) ? including(vector) : reading(name, vector);
    }

    Operands scaledBy(Scalar... factors) {
        for (Scalar factor : factors) {
            mode = factor.mode();
            factor.memories().forEach(memory -> reading("a scalar", memory));
        }
        return this;
    }

    /** For a routine that writes a scalar to the device. */
    Operands withResultOnDevice() {
        mode = PointerMode.DEVICE;
        return this;
    }

    /** Checks all but the overlap. */
    Operands including(Memory<?> operand) {
        admit(operand);
        return this;
    }

    static void requireReachable(Device device, Memory<?> operand) {
        if (operand.type() == MemoryType.DEVICE && operand.device().ordinal() != device.ordinal()) {
            throw new IllegalArgumentException("The " + operand + " is on " + operand.device() + ", not on " + device);
        }
    }

    private Operands reading(String name, Memory<?> memory, Footprint footprint) {
        admit(memory);
        if (written != null && written.overlaps(footprint)) {
            throw new IllegalArgumentException(
                    "The result would be written over one of its factors: it shares elements with " + name);
        }
        return this;
    }

    private Precision admit(Memory<?> operand) {
        requireReachable(device, operand);
        return Precision.of(operand, first);
    }
}
