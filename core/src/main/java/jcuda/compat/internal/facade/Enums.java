package jcuda.compat.internal.facade;

import java.util.EnumSet;
import java.util.Set;
import java.util.function.ToIntFunction;

/** The conversions that the generated enums share. */
public final class Enums {
    private Enums() {}

    public static IllegalArgumentException unknown(Class<?> type, int value) {
        return new IllegalArgumentException(type.getSimpleName() + " has no constant with the value " + value);
    }

    public static <E> int toMask(Set<E> flags, ToIntFunction<E> bit) {
        return flags.stream().mapToInt(bit).reduce(0, (a, b) -> a | b);
    }

    public static <E extends Enum<E>> EnumSet<E> fromMask(Class<E> type, int mask, ToIntFunction<E> bit) {
        EnumSet<E> flags = EnumSet.allOf(type);
        flags.removeIf(flag -> (mask & bit.applyAsInt(flag)) == 0);
        int unknown = mask & ~toMask(flags, bit);
        if (unknown != 0) {
            throw new IllegalArgumentException(
                    "The mask 0x%x has the bits 0x%x, which are no %s".formatted(mask, unknown, type.getSimpleName()));
        }
        return flags;
    }
}
