package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.call;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.extend;
import static jcuda.compat.ptx.internal.ir.Expressions.like;
import static jcuda.compat.ptx.internal.ir.Expressions.not;
import static jcuda.compat.ptx.internal.ir.Expressions.toInt;
import static jcuda.compat.ptx.internal.ir.Expressions.toLong;
import static org.apache.xbean.asm9.Opcodes.IAND;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPEQ;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPNE;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.ISHR;
import static org.apache.xbean.asm9.Opcodes.IUSHR;
import static org.apache.xbean.asm9.Opcodes.IXOR;

import java.util.Map;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.math.Bits;
import jcuda.compat.ptx.internal.syntax.Type;

/** Logic, shifts and fields of bits. */
final class BitOperations {
    /** For each mode of {@code prmt}, the selectors that the four values of its last operand stand for. */
    private static final Map<String, Long> PERMUTATIONS = Map.of(
            "f4e", 0x6543_5432_4321_3210L,
            "b4e", 0x0123_7012_6701_5670L,
            "rc8", 0x3333_2222_1111_0000L,
            "ecl", 0x3333_3222_3211_3210L,
            "ecr", 0x3210_2210_1110_0000L,
            "rc16", 0x3232_1010_3232_1010L);

    private BitOperations() {}

    static void lower(Decoder decoder) {
        Type type = decoder.type(
                switch (decoder.opcode()) {
                    case "and", "or", "xor", "not" -> Types.LOGICAL;
                    case "cnot", "shl", "shr" -> Types.SHIFTED;
                    case "popc", "clz", "brev", "bfi" -> Types.WORD_BITS;
                    case "bfind", "bfe" -> Types.WORD_INTEGERS;
                    case "szext" -> Types.INTS;
                    default -> Set.of(Type.B32);
                });
        Expression a = decoder.in(1, type);
        Class<?> box = a.kind() == Kind.LONG ? Long.class : Integer.class;
        switch (decoder.opcode()) {
            case "popc" -> decoder.out(0, Type.U32, call(box, "bitCount", a));
            case "clz" -> decoder.out(0, Type.U32, call(box, "numberOfLeadingZeros", a));
            case "brev" -> decoder.out(0, type, call(box, "reverse", a));
            case "bfind" -> {
                Expression width = constant(decoder.has("shiftamt") ? type.bits() : 0);
                decoder.out(0, Type.U32, call(Bits.class, "find", extend(a, type, Kind.LONG), signOf(type), width));
            }
            case "lop3" -> lookUp(decoder, a);
            default -> decoder.out(0, type, valueOf(decoder, type, a));
        }
    }

    private static Expression valueOf(Decoder decoder, Type type, Expression a) {
        return switch (decoder.opcode()) {
            case "and" -> apply(IAND, a, decoder.in(2, type));
            case "or" -> apply(IOR, a, decoder.in(2, type));
            case "xor" -> apply(IXOR, a, decoder.in(2, type));
            case "not" -> type == Type.PRED ? not(a) : apply(IXOR, a, -1);
            case "cnot" -> extend(Comparisons.ofIntegers(IF_ICMPEQ, type, a, like(a, 0)), Type.U32, a.kind());
            case "shl", "shr" -> shift(decoder, type, a);
            case "shf" -> funnel(decoder, a);
            case "prmt" -> permute(decoder, a);
            case "fns" -> call(Bits.class, "findSet", a, decoder.in(2, type), decoder.in(3, type));
            case "bfe" -> extract(a, type, lowByte(decoder, 2), lowByte(decoder, 3));
            case "szext" -> extract(a, type, constant(0), count(decoder.in(2, Type.U32), clamps(decoder)));
            case "bfi" -> insert(a, decoder.in(2, type), lowByte(decoder, 3), lowByte(decoder, 4));
            default -> {
                Expression clamps = clamps(decoder);
                yield insert(constant(-1), constant(0), count(a, clamps), count(decoder.in(2, Type.U32), clamps));
            }
        };
    }

    private static Expression shift(Decoder decoder, Type type, Expression value) {
        Expression count = decoder.in(2, Type.U32);
        boolean left = decoder.opcode().equals("shl");
        if (count instanceof Expression.Constant fixed && fixed.bits() >= 0 && fixed.bits() < type.bits()) {
            return apply(left ? ISHL : type.isSigned() ? ISHR : IUSHR, value, count);
        }
        return left
                ? call(Bits.class, "shiftLeft", value, count)
                : call(Bits.class, "shiftRight", value, count, signOf(type));
    }

    private static Expression funnel(Decoder decoder, Expression low) {
        Expression both = apply(IOR, apply(ISHL, toLong(decoder.in(2, Type.B32)), Integer.SIZE), toLong(low));
        Expression count = count(decoder.in(3, Type.U32), clamps(decoder));
        return toInt(
                decoder.oneOf("l", "r").equals("l")
                        ? apply(IUSHR, apply(ISHL, both, count), Integer.SIZE)
                        : apply(IUSHR, both, count));
    }

    private static Expression permute(Decoder decoder, Expression low) {
        Long selectors = PERMUTATIONS.get(decoder.anyOf("f4e", "b4e", "rc8", "ecl", "ecr", "rc16"));
        Expression selector = decoder.in(3, Type.B32);
        if (selectors != null) {
            selector = toInt(apply(IUSHR, constant(selectors), apply(ISHL, selector, 4)));
        }
        return call(Bits.class, "permute", low, decoder.in(2, Type.B32), selector);
    }

    private static void lookUp(Decoder decoder, Expression a) {
        Expression result = call(
                Bits.class, "lookUp", a, decoder.in(2, Type.B32), decoder.in(3, Type.B32), decoder.in(4, Type.B32));
        String combination = decoder.anyOf("and", "or");
        if (combination.isEmpty()) {
            decoder.out(0, Type.B32, result);
        } else {
            Expression any = Comparisons.ofIntegers(IF_ICMPNE, Type.B32, result, constant(0));
            decoder.outWithPredicate(Type.B32, result, Comparisons.combine(combination, any, decoder.in(5, Type.PRED)));
        }
    }

    private static Expression extract(Expression value, Type type, Expression position, Expression length) {
        Expression field = call(Bits.class, "extract", extend(value, type, Kind.LONG), position, length, signOf(type));
        return value.kind() == Kind.LONG ? field : toInt(field);
    }

    private static Expression insert(Expression field, Expression into, Expression position, Expression length) {
        Expression result = call(Bits.class, "insert", toLong(field), toLong(into), position, length);
        return into.kind() == Kind.LONG ? result : toInt(result);
    }

    private static Expression lowByte(Decoder decoder, int index) {
        return extend(decoder.in(index, Type.U32), Type.U8, Kind.INT);
    }

    private static Expression clamps(Decoder decoder) {
        return constant(decoder.oneOf("clamp", "wrap").equals("clamp"));
    }

    private static Expression count(Expression count, Expression clamps) {
        return call(Bits.class, "count", count, clamps);
    }

    private static Expression signOf(Type type) {
        return constant(type.isSigned());
    }
}
