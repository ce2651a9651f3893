package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.call;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.like;
import static jcuda.compat.ptx.internal.ir.Expressions.select;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPLT;
import static org.apache.xbean.asm9.Opcodes.IMUL;
import static org.apache.xbean.asm9.Opcodes.INEG;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.ISHR;
import static org.apache.xbean.asm9.Opcodes.ISUB;
import static org.apache.xbean.asm9.Opcodes.IUSHR;
import static org.apache.xbean.asm9.Opcodes.IXOR;

import java.util.List;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.math.Integers;
import jcuda.compat.ptx.internal.syntax.Operand;
import jcuda.compat.ptx.internal.syntax.Type;

/** The arithmetic of integers. */
final class IntegerArithmetic {
    private IntegerArithmetic() {}

    static void lower(Decoder decoder) {
        switch (decoder.opcode()) {
            case "add", "sub", "addc", "subc" -> sum(decoder);
            case "mul", "mad", "madc", "mul24", "mad24" -> product(decoder);
            case "min", "max" -> extreme(decoder);
            case "dp4a", "dp2a" -> dot(decoder);
            case "vabsdiff2", "vabsdiff4" -> differences(decoder);
            default -> {
                Type type = decoder.type(Types.INTEGERS);
                decoder.out(0, type, other(decoder, type, decoder.in(1, type)));
            }
        }
    }

    private static Expression other(Decoder decoder, Type type, Expression a) {
        return switch (decoder.opcode()) {
            case "abs" -> call(Math.class, "abs", a);
            case "neg" -> apply(INEG, a);
            case "sad" -> {
                Expression b = decoder.in(2, type);
                Expression less = Comparisons.ofIntegers(IF_ICMPLT, type, a, b);
                yield apply(IADD, decoder.in(3, type), select(less, apply(ISUB, b, a), apply(ISUB, a, b)));
            }
            default -> call(Integers.class, decoder.opcode(), a, decoder.in(2, type), constant(type.isSigned()));
        };
    }

    private static void sum(Decoder decoder) {
        Type type = decoder.type(Types.PACKED_INTEGERS);
        boolean subtracts = decoder.opcode().startsWith("sub");
        int opcode = subtracts ? ISUB : IADD;
        Expression a = decoder.in(1, type);
        Expression b = decoder.in(2, type);
        if (type.isPair()) {
            decoder.out(0, type, Pairs.each(type, List.of(a, b), x -> apply(opcode, x.get(0), x.get(1))));
        } else if (type == Type.S32 && decoder.has("sat")) {
            decoder.out(0, type, saturated(opcode, a, b));
        } else if (!addWithCarry(decoder, type, a, subtracts ? apply(IXOR, b, -1) : b, subtracts)) {
            decoder.out(0, type, apply(opcode, a, b));
        }
    }

    /**
     * Returns false if the instruction has nothing to do with the carry. A GPU subtracts by adding the complement and
     * 1, so its flag is the opposite of a borrow. That shows where a chain mixes the two.
     */
    private static boolean addWithCarry(Decoder decoder, Type type, Expression a, Expression b, boolean subtracts) {
        CodeBuilder code = decoder.code();
        boolean reads = decoder.opcode().endsWith("c");
        boolean sets = decoder.has("cc");
        if (!reads && !sets) {
            return false;
        }
        Expression first = code.keep(a);
        Expression carry = reads ? new Expression.Read(code.carry(), Kind.INT) : constant(subtracts);
        Expression sum = code.keep(apply(IADD, apply(IADD, first, b), extend(carry, Type.U32, first.kind())));
        if (sets) {
            code.assign(code.carry(), call(Integers.class, "carry", first, b, sum));
        }
        decoder.out(0, type, sum);
        return true;
    }

    private static void product(Decoder decoder) {
        boolean of24Bits = decoder.opcode().endsWith("24");
        Type type = decoder.type(of24Bits ? Types.INTS : Types.INTEGERS);
        String part =
                of24Bits || type.bits() == Long.SIZE ? decoder.oneOf("lo", "hi") : decoder.oneOf("lo", "hi", "wide");
        Type result = !part.equals("wide") ? type : type.bits() == Short.SIZE ? Type.B32 : Type.B64;
        Expression a = factor(decoder.in(1, type), type, of24Bits);
        Expression b = factor(decoder.in(2, type), type, of24Bits);
        Expression product;
        if (part.equals("lo") || result == Type.B32) {
            product = apply(IMUL, a, b);
        } else if (type.bits() == Long.SIZE) {
            product = call(Integers.class, "multiplyHigh", a, b, constant(type.isSigned()));
        } else {
            product = apply(IMUL, extend(a, type, Kind.LONG), extend(b, type, Kind.LONG));
            product = result == type ? toInt(apply(IUSHR, product, of24Bits ? Short.SIZE : type.bits())) : product;
        }
        if (decoder.opcode().startsWith("mul")) {
            decoder.out(0, result, product);
        } else if (result == Type.S32 && decoder.has("sat")) {
            decoder.out(0, result, saturated(IADD, product, decoder.in(3, result)));
        } else if (!addWithCarry(decoder, result, product, decoder.in(3, result), false)) {
            decoder.out(0, result, apply(IADD, product, decoder.in(3, result)));
        }
    }

    private static Expression factor(Expression value, Type type, boolean of24Bits) {
        return of24Bits ? apply(type.isSigned() ? ISHR : IUSHR, apply(ISHL, value, Byte.SIZE), Byte.SIZE) : value;
    }

    private static Expression saturated(int opcode, Expression a, Expression b) {
        return call(
                Integers.class,
                "saturate",
                apply(opcode, extend(a, Type.S32, Kind.LONG), extend(b, Type.S32, Kind.LONG)));
    }

    private static void extreme(Decoder decoder) {
        Type type = decoder.type(Types.PACKED_INTEGERS);
        boolean rectifies = type.isSigned() && decoder.has("relu");
        decoder.out(0, type, Pairs.each(type, List.of(decoder.in(1, type), decoder.in(2, type)), x -> {
            Expression a = Comparisons.ordered(x.get(0), type.element());
            Expression b = Comparisons.ordered(x.get(1), type.element());
            Expression result = Comparisons.ordered(call(Math.class, decoder.opcode(), a, b), type.element());
            return rectifies ? call(Math.class, "max", result, like(result, 0)) : result;
        }));
    }

    private static void dot(Decoder decoder) {
        Type first = decoder.type(Types.INTS);
        Type second = decoder.type(Types.INTS);
        int count = decoder.opcode().equals("dp4a") ? 4 : 2;
        Expression bytes = decoder.in(2, second);
        Expression dot = call(
                Integers.class,
                "dot",
                decoder.in(1, first),
                constant(first.isSigned()),
                count == 2 && decoder.oneOf("lo", "hi").equals("hi") ? apply(IUSHR, bytes, Short.SIZE) : bytes,
                constant(second.isSigned()),
                constant(count));
        decoder.out(0, Type.B32, apply(IADD, dot, decoder.in(3, Type.B32)));
    }

    /** Of the video instructions, NVIDIA's compiler still writes only these, and without selectors. */
    private static void differences(Decoder decoder) {
        for (int i = 0; i < decoder.operandCount(); i++) {
            if (decoder.has("sat")
                    || (decoder.operand(i) instanceof Operand.Name name
                            && name.text().contains("."))) {
                throw new UnsupportedException("video instructions");
            }
        }
        decoder.type(Types.INTS);
        Type first = decoder.type(Types.INTS);
        Type second = decoder.type(Types.INTS);
        boolean summed = decoder.has("add");
        Expression differences = call(
                Integers.class,
                "differences",
                decoder.in(1, first),
                constant(first.isSigned()),
                decoder.in(2, second),
                constant(second.isSigned()),
                constant(decoder.opcode().endsWith("2") ? Short.SIZE : Byte.SIZE),
                constant(summed));
        Expression addend = decoder.in(3, Type.B32);
        decoder.out(0, Type.B32, summed ? apply(IADD, differences, addend) : differences);
    }
}
