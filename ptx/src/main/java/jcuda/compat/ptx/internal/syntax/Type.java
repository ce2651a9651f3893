package jcuda.compat.ptx.internal.syntax;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A type of PTX. */
public enum Type {
    PRED(1),
    B8(8),
    B16(16),
    B32(32),
    B64(64),
    B128(128),
    U8(8),
    U16(16),
    U32(32),
    U64(64),
    S8(8),
    S16(16),
    S32(32),
    S64(64),
    U16X2(32),
    S16X2(32),
    F16(16),
    BF16(16),
    F16X2(32),
    BF16X2(32),
    TF32(32),
    F32(32),
    F64(64),
    TEXREF(64),
    SAMPLERREF(64),
    SURFREF(64);

    private static final Map<String, Type> BY_NAME = new HashMap<>();

    static {
        for (Type type : values()) {
            BY_NAME.put(type.text, type);
        }
    }

    private final int bits;
    private final String text = name().toLowerCase(Locale.ROOT);

    Type(int bits) {
        this.bits = bits;
    }

    /** Takes a name without its dot. */
    public static @Nullable Type named(String name) {
        return BY_NAME.get(name);
    }

    public int bits() {
        return bits;
    }

    public int bytes() {
        return (bits + Byte.SIZE - 1) / Byte.SIZE;
    }

    public boolean isSigned() {
        return switch (this) {
            case S8, S16, S32, S64, S16X2 -> true;
            default -> false;
        };
    }

    public boolean isFloat() {
        return switch (this) {
            case F16, BF16, F16X2, BF16X2, TF32, F32, F64 -> true;
            default -> false;
        };
    }

    /** The type of each of the two values in a pair, and else this type. */
    public Type element() {
        return switch (this) {
            case U16X2 -> U16;
            case S16X2 -> S16;
            case F16X2 -> F16;
            case BF16X2 -> BF16;
            default -> this;
        };
    }

    public boolean isPair() {
        return element() != this;
    }

    public boolean isHalf() {
        return element() == F16 || element() == BF16;
    }

    @Override
    public String toString() {
        return "." + text;
    }
}
