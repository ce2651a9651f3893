package jcuda.compat.ptx.internal.lowering;

import static jcuda.compat.ptx.internal.ir.Expressions.apply;
import static jcuda.compat.ptx.internal.ir.Expressions.choice;
import static jcuda.compat.ptx.internal.ir.Expressions.constant;
import static jcuda.compat.ptx.internal.ir.Expressions.like;
import static jcuda.compat.ptx.internal.ir.Expressions.not;
import static jcuda.compat.ptx.internal.ir.Expressions.operation;
import static jcuda.compat.ptx.internal.ir.Expressions.select;
import static org.apache.xbean.asm9.Opcodes.DCMPG;
import static org.apache.xbean.asm9.Opcodes.DCMPL;
import static org.apache.xbean.asm9.Opcodes.FCMPG;
import static org.apache.xbean.asm9.Opcodes.FCMPL;
import static org.apache.xbean.asm9.Opcodes.I2F;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IAND;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPEQ;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPGE;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPGT;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPLE;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPLT;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPNE;
import static org.apache.xbean.asm9.Opcodes.IMUL;
import static org.apache.xbean.asm9.Opcodes.INEG;
import static org.apache.xbean.asm9.Opcodes.IOR;
import static org.apache.xbean.asm9.Opcodes.IXOR;
import static org.apache.xbean.asm9.Opcodes.LCMP;

import java.util.List;
import java.util.Set;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.math.Halves;
import jcuda.compat.ptx.internal.math.Rounding;
import jcuda.compat.ptx.internal.syntax.Type;

/** Comparing and selecting. */
final class Comparisons {
    private static final String[] OF_INTEGERS = {"eq", "ne", "lt", "le", "gt", "ge", "lo", "ls", "hi", "hs"};
    private static final String[] OF_REALS = {
        "eq", "ne", "lt", "le", "gt", "ge", "equ", "neu", "ltu", "leu", "gtu", "geu", "num", "nan"
    };

    private Comparisons() {}

    static void lower(Decoder decoder) {
        if (decoder.opcode().startsWith("set")) {
            set(decoder);
            return;
        }
        Type type = decoder.type(Types.VALUES);
        Expression condition;
        if (decoder.opcode().equals("selp")) {
            condition = decoder.in(3, Type.PRED);
        } else {
            Type tested = decoder.type(Set.of(Type.S32, Type.F32));
            Expression value = decoder.in(3, tested);
            condition = compare("ge", tested, List.of(value, like(value, 0)), decoder.has("ftz"));
        }
        decoder.out(0, type, select(condition, decoder.in(1, type), decoder.in(2, type)));
    }

    static Expression ofIntegers(int jump, Type type, Expression a, Expression b) {
        boolean ofOrder = jump != IF_ICMPEQ && jump != IF_ICMPNE;
        Expression left = ofOrder ? ordered(a, type) : a;
        Expression right = ofOrder ? ordered(b, type) : b;
        return a.kind() == Kind.LONG
                ? holds(jump, operation(LCMP, Kind.INT, left, right))
                : choice(jump, left, right, constant(1), constant(0));
    }

    /** Maps a type's values to signed ones in the same order. It is its own inverse. */
    static Expression ordered(Expression value, Type type) {
        return type.isSigned() || type.bits() < Integer.SIZE ? value : apply(IADD, value, 1L << (type.bits() - 1));
    }

    static Expression combine(String operation, Expression a, Expression b) {
        return apply(operation.equals("and") ? IAND : operation.equals("or") ? IOR : IXOR, a, b);
    }

    private static void set(Decoder decoder) {
        Type result = decoder.opcode().equals("set") ? decoder.type(Types.COMPARED) : Type.PRED;
        Type type = decoder.type(Types.COMPARED);
        String relation = decoder.oneOf(type.isFloat() ? OF_REALS : OF_INTEGERS);
        boolean flushes = decoder.has("ftz");
        List<Expression> operands = List.of(decoder.in(1, type), decoder.in(2, type));
        Expression first =
                compare(relation, type, type.isPair() ? Pairs.elements(type, operands, 0) : operands, flushes);
        Expression second =
                type.isPair() ? compare(relation, type, Pairs.elements(type, operands, 1), flushes) : not(first);
        String combination = decoder.anyOf("and", "or", "xor");
        if (!combination.isEmpty()) {
            first = combine(combination, first, decoder.in(3, Type.PRED));
            second = combine(combination, second, decoder.in(3, Type.PRED));
        }
        if (result == Type.PRED) {
            decoder.outWithPredicate(result, first, second);
        } else if (result.bits() > Integer.SIZE || (type.isPair() && result == Type.F32)) {
            throw decoder.error("cannot give a " + result);
        } else {
            decoder.out(
                    0,
                    result,
                    type.isPair() ? Pairs.pack(truth(first, result), truth(second, result)) : truth(first, result));
        }
    }

    /** One in a float, and all ones in an integer. */
    private static Expression truth(Expression predicate, Type type) {
        if (type.isHalf()) {
            return apply(IMUL, predicate, Halves.fromDouble(1, Halves.fractionBitsOf(type), Rounding.NEAREST));
        }
        return type == Type.F32 ? operation(I2F, Kind.FLOAT, predicate) : apply(INEG, predicate);
    }

    private static Expression compare(String relation, Type type, List<Expression> operands, boolean flushes) {
        if (!type.isFloat()) {
            boolean unsigned = List.of("lo", "ls", "hi", "hs").contains(relation) && type.bits() >= Integer.SIZE;
            Type as = unsigned ? (type.bits() == Long.SIZE ? Type.U64 : Type.U32) : type;
            return ofIntegers(jumpOf(relation), as, operands.get(0), operands.get(1));
        }
        Expression a = RealArithmetic.valueOf(operands.get(0), type, flushes);
        Expression b = RealArithmetic.valueOf(operands.get(1), type, flushes);
        return ofReals(relation, a, b);
    }

    private static Expression ofReals(String relation, Expression a, Expression b) {
        return switch (relation) {
            case "ne" -> apply(IOR, ofReals("lt", a, b), ofReals("gt", a, b));
            case "equ" -> not(ofReals("ne", a, b));
            case "num" -> apply(IAND, ofReals("eq", a, a), ofReals("eq", b, b));
            case "nan" -> not(ofReals("num", a, b));
            default -> {
                // The JVM has one comparison that makes NaN the greater, and one that makes it the less.
                boolean nanIsGreater = relation.startsWith("l") != relation.endsWith("u");
                int opcode = a.kind() == Kind.FLOAT ? (nanIsGreater ? FCMPG : FCMPL) : (nanIsGreater ? DCMPG : DCMPL);
                yield holds(jumpOf(relation.substring(0, 2)), operation(opcode, Kind.INT, a, b));
            }
        };
    }

    private static Expression holds(int jump, Expression order) {
        return choice(jump, order, constant(0), constant(1), constant(0));
    }

    private static int jumpOf(String relation) {
        return switch (relation) {
            case "eq" -> IF_ICMPEQ;
            case "ne" -> IF_ICMPNE;
            case "lt", "lo" -> IF_ICMPLT;
            case "le", "ls" -> IF_ICMPLE;
            case "gt", "hi" -> IF_ICMPGT;
            default -> IF_ICMPGE;
        };
    }
}
