package jcuda.compat.cpu.internal.openblas;

import java.util.OptionalLong;

/**
 * Memory that OpenBLAS may use.
 *
 * @param stride the increment or the leading dimension, which follows the address among a routine's arguments
 */
public record Storage(long address, OptionalLong stride) {
    /** A scalar, a packed matrix or anything else without a stride. */
    public static Storage plain(long address) {
        return new Storage(address, OptionalLong.empty());
    }

    public static Storage strided(long address, long stride) {
        return new Storage(address, OptionalLong.of(stride));
    }
}
