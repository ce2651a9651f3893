package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.call;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.operation;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static org.apache.xbean.asm9.Opcodes.D2F;
import static org.apache.xbean.asm9.Opcodes.F2I;
import static org.apache.xbean.asm9.Opcodes.I2D;
import static org.apache.xbean.asm9.Opcodes.I2F;
import static org.apache.xbean.asm9.Opcodes.IAND;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.L2D;
import static org.apache.xbean.asm9.Opcodes.L2F;

import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.math.Conversions;
import jcuda.compat.ptx.internal.math.Flushed;
import jcuda.compat.ptx.internal.math.Halves;
import jcuda.compat.ptx.internal.math.Reals;
import jcuda.compat.ptx.internal.math.Rounding;
import jcuda.compat.ptx.internal.syntax.Type;

/** {@code cvt}. A float passes through a double, which holds every value of the others. */
final class Converting {
    private final Decoder decoder;
    private final Type target;
    private final Type source;
    private final int mode;
    private final int integralMode;
    private final boolean flushes;
    private final boolean saturates;
    private final boolean rectifies;
    private final boolean staysFinite;

    private Converting(Decoder decoder) {
        this.decoder = decoder;
        target = decoder.type(Types.CONVERTED);
        source = decoder.type(Types.CONVERTED);
        mode = Math.max(decoder.rounding(""), Rounding.NEAREST);
        integralMode = decoder.rounding("i");
        flushes = decoder.has("ftz");
        saturates = decoder.has("sat");
        rectifies = target.isFloat() && decoder.has("relu");
        staysFinite = (target.isHalf() || target == Type.TF32) && decoder.has("satfinite");
        if (source.isPair() || source == Type.TF32 || (target == Type.TF32 && source != Type.F32)) {
            throw decoder.error("cannot convert from " + source);
        }
    }

    static void lower(Decoder decoder) {
        if (decoder.has("pack")) {
            pack(decoder);
        } else {
            Converting converting = new Converting(decoder);
            Type target = converting.target;
            Expression first = converting.convert(1);
            decoder.out(
                    decoder.operand(0),
                    target,
                    target.isPair() ? Pairs.pack(converting.convert(2), first) : first,
                    true);
        }
    }

    private Expression convert(int index) {
        Expression value = decoder.in(decoder.operand(index), source, true);
        if (!source.isFloat()) {
            return target.isFloat() ? integerToReal(value) : integerToInteger(value);
        }
        if (target == Type.TF32 && !rectifies) {
            return toTf32(value);
        }
        // On the way to an f16 a GPU ignores .ftz, which shows when it rounds up or down.
        Expression real = RealArithmetic.valueOf(value, source, flushes && source == Type.F32 && target != Type.F16);
        if (target == Type.S32 && source == Type.F32 && integralMode == Rounding.ZERO) {
            return operation(F2I, Kind.INT, real);
        }
        real = RealArithmetic.toDouble(real);
        real = integralMode < 0 ? real : call(Rounding.class, "toIntegral", real, constant(integralMode));
        return target.isFloat() ? narrow(real) : realToInteger(real);
    }

    private Expression integerToInteger(Expression value) {
        if (!saturates) {
            return extend(value, source, Kind.of(target));
        }
        return extend(clamp(value, source, target.bits(), target.isSigned()), Type.S64, Kind.of(target));
    }

    private Expression integerToReal(Expression value) {
        if (source.bits() < Long.SIZE) {
            Expression exact = extend(value, source, source == Type.U32 ? Kind.LONG : Kind.INT);
            boolean plain = target == Type.F32 && mode == Rounding.NEAREST && !saturates;
            int opcode = exact.kind() == Kind.INT ? (plain ? I2F : I2D) : (plain ? L2F : L2D);
            return plain ? operation(opcode, Kind.FLOAT, exact) : narrow(operation(opcode, Kind.DOUBLE, exact));
        }
        Expression unsigned = constant(!source.isSigned());
        return narrow(
                target == Type.F64
                        ? call(Conversions.class, "toDouble", value, unsigned, constant(mode))
                        : call(Conversions.class, "toOdd", value, unsigned));
    }

    private Expression realToInteger(Expression value) {
        if (integralMode < 0) {
            throw decoder.error("needs one of .rni .rzi .rmi .rpi");
        }
        long ifNaN = source == Type.F64 || target.bits() == Long.SIZE ? 1L << (target.bits() - 1) : 0;
        Expression integer = call(
                Conversions.class,
                "toInteger",
                value,
                constant(target.bits()),
                constant(target.isSigned()),
                constant(ifNaN));
        return extend(integer, Type.S64, Kind.of(target));
    }

    private Expression narrow(Expression exact) {
        Expression value = saturates ? call(Reals.class, "saturate", exact) : exact;
        value = rectifies ? call(Reals.class, "rectify", value) : value;
        if (target == Type.F64) {
            return value;
        } else if (target.isHalf()) {
            long largest = Double.doubleToRawLongBits(Halves.largest(Halves.fractionBitsOf(target)));
            value = staysFinite
                    ? call(Reals.class, "limit", value, new Expression.Constant(Kind.DOUBLE, largest))
                    : value;
            return RealArithmetic.toHalf(value, target, mode);
        } else if (flushes && target == Type.F32) {
            return call(Reals.class, "flush", call(Flushed.class, "narrow", value, constant(mode)));
        }
        value = mode == Rounding.NEAREST
                ? operation(D2F, Kind.FLOAT, value)
                : call(Rounding.class, "toFloat", value, constant(mode));
        return target == Type.TF32 ? toTf32(value) : value;
    }

    private Expression toTf32(Expression value) {
        return call(
                Conversions.class,
                "toTf32",
                value,
                constant(mode),
                constant(decoder.has("rna")),
                constant(staysFinite));
    }

    private static void pack(Decoder decoder) {
        decoder.oneOf("sat");
        String target = decoder.oneOf("u2", "s2", "u4", "s4", "u8", "s8", "u16", "s16");
        int bits = Integer.parseInt(target.substring(1));
        Type source = decoder.type(Set.of(Type.S32));
        Expression packed = bits < Short.SIZE ? decoder.in(3, decoder.type(Set.of(Type.B32))) : constant(0);
        for (int index = 1; index <= 2; index++) {
            Expression value = toInt(clamp(decoder.in(index, source), source, bits, target.startsWith("s")));
            packed = apply(IOR, apply(ISHL, packed, bits), apply(IAND, value, (1 << bits) - 1));
        }
        decoder.out(0, Type.B32, packed);
    }

    private static Expression clamp(Expression value, Type source, int bits, boolean signed) {
        return call(
                Conversions.class,
                "clamp",
                extend(value, source, Kind.LONG),
                constant(source == Type.U64),
                constant(bits),
                constant(signed));
    }
}
