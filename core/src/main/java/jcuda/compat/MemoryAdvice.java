package jcuda.compat;

import java.util.Optional;
import java.util.stream.Stream;
import jcuda.compat.internal.facade.Enums;

/** A hint on how {@link ManagedMemory} will be used. It moves no data and changes no result, only the speed. */
public enum MemoryAdvice {
    /** No advice. Setting or unsetting it does nothing. */
    NONE(0, "None"),
    /** Each processor that reads a page keeps a copy of it, which makes writing expensive. */
    MOSTLY_READ(1, "MostlyRead"),
    /** Pages stay on the device where possible. */
    PREFERRED_LOCATION_DEVICE(2, "PreferredLocationDevice"),
    /** Pages stay on the host where possible, and the device reaches them over the bus. */
    PREFERRED_LOCATION_HOST(3, "PreferredLocationHost"),
    /** The device can reach the pages wherever they are, without a fault. */
    ACCESSED_BY_DEVICE(4, "AccessedByDevice"),
    /** The host can reach the pages wherever they are, if the hardware allows it. */
    ACCESSED_BY_HOST(5, "AccessedByHost");

    private final int value;
    private final String text;

    MemoryAdvice(int value, String text) {
        this.value = value;
        this.text = text;
    }

    /**
     * Returns the advice with this number.
     *
     * @throws IllegalArgumentException if there is none
     */
    public static MemoryAdvice of(int value) {
        return find(value).orElseThrow(() -> Enums.unknown(MemoryAdvice.class, value));
    }

    /** Returns the text of the advice with this number, or {@code Invalid}. */
    public static String stringFor(int value) {
        return find(value).map(MemoryAdvice::toString).orElse("Invalid");
    }

    /** Returns its number, from 0 to 5. These are not CUDA's, which {@link MemAdvise} has. */
    public int value() {
        return value;
    }

    @Override
    public String toString() {
        return text;
    }

    private static Optional<MemoryAdvice> find(int value) {
        return Stream.of(values()).filter(advice -> advice.value == value).findFirst();
    }
}
