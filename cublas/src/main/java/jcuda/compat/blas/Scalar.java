package jcuda.compat.blas;

import java.util.List;
import java.util.Objects;
import jcuda.compat.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A factor such as alpha. Those of one routine are all on the host, or all on the device.
 *
 * @param memory where the device finds it, or null if it is the value
 */
record Scalar(double value, @Nullable Memory<?> memory) {
    static Scalar of(double value) {
        return new Scalar(value, null);
    }

    static Scalar of(Memory<?> memory) {
        if (Objects.requireNonNull(memory, "scalar").length() != 1) {
            throw new IllegalArgumentException("A scalar has one element, unlike the " + memory + ". Take a slice.");
        }
        return new Scalar(Double.NaN, memory);
    }

    PointerMode mode() {
        return memory == null ? PointerMode.HOST : PointerMode.DEVICE;
    }

    /** BLAS does not read what it would multiply by zero. */
    boolean isKnownToBeZero() {
        return value == 0;
    }

    List<Memory<?>> memories() {
        return memory == null ? List.of() : List.of(memory);
    }
}
