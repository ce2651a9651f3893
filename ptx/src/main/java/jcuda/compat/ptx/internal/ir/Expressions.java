package jcuda.compat.ptx.internal.ir;

import static org.apache.xbean.asm9.Opcodes.I2B;
import static org.apache.xbean.asm9.Opcodes.I2L;
import static org.apache.xbean.asm9.Opcodes.I2S;
import static org.apache.xbean.asm9.Opcodes.IADD;
import static org.apache.xbean.asm9.Opcodes.IAND;
import static org.apache.xbean.asm9.Opcodes.IF_ICMPNE;
import static org.apache.xbean.asm9.Opcodes.ISHL;
import static org.apache.xbean.asm9.Opcodes.ISHR;
import static org.apache.xbean.asm9.Opcodes.ISUB;
import static org.apache.xbean.asm9.Opcodes.IUSHR;
import static org.apache.xbean.asm9.Opcodes.IXOR;
import static org.apache.xbean.asm9.Opcodes.L2I;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.ptx.internal.syntax.Type;

/** Builds expressions. An operation takes its kind from its first operand. */
public final class Expressions {
    private static final Map<Kind, Class<?>> CLASSES =
            Map.of(Kind.INT, int.class, Kind.LONG, long.class, Kind.FLOAT, float.class, Kind.DOUBLE, double.class);
    private static final Map<String, Method> METHODS = new ConcurrentHashMap<>();

    private Expressions() {}

    public static Expression constant(int value) {
        return new Expression.Constant(Kind.INT, value);
    }

    public static Expression constant(long value) {
        return new Expression.Constant(Kind.LONG, value);
    }

    public static Expression constant(boolean value) {
        return constant(value ? 1 : 0);
    }

    /** A number of the same kind as the expression. */
    public static Expression like(Expression model, long value) {
        long bits = switch (model.kind()) {
            case FLOAT -> Float.floatToRawIntBits((float) value);
            case DOUBLE -> Double.doubleToRawLongBits((double) value);
            default -> value;
        };
        return new Expression.Constant(model.kind(), bits);
    }

    /** Takes the opcode for ints. */
    public static Expression apply(int opcode, Expression... operands) {
        Kind kind = operands[0].kind();
        return new Expression.Operation(kind.opcode(opcode), kind, List.of(operands));
    }

    /** The same, with a second operand that is constant. */
    public static Expression apply(int opcode, Expression value, long constant) {
        boolean shifts = opcode == ISHL || opcode == ISHR || opcode == IUSHR;
        if (constant == 0 && (shifts || opcode == IADD || opcode == ISUB)) {
            return value;
        }
        return apply(opcode, value, shifts ? constant((int) constant) : like(value, constant));
    }

    public static Expression operation(int opcode, Kind result, Expression... operands) {
        return new Expression.Operation(opcode, result, List.of(operands));
    }

    /** Calls the public method whose parameters have the kinds of the operands. */
    public static Expression call(Class<?> owner, String name, Expression... operands) {
        Class<?>[] parameters = new Class<?>[operands.length];
        StringBuilder key = new StringBuilder(owner.getName()).append(name);
        for (int i = 0; i < operands.length; i++) {
            parameters[i] = Objects.requireNonNull(CLASSES.get(operands[i].kind()));
            key.append(operands[i].kind());
        }
        Method method = METHODS.computeIfAbsent(key.toString(), absent -> find(owner, name, parameters));
        return new Expression.Call(method, kindOf(method.getReturnType()), List.of(operands));
    }

    /** Takes a jump that compares two ints, such as {@code IF_ICMPLT}. */
    public static Expression choice(int jump, Expression a, Expression b, Expression then, Expression otherwise) {
        return new Expression.Choice(jump, then.kind(), List.of(a, b, then, otherwise));
    }

    public static Expression select(Expression predicate, Expression then, Expression otherwise) {
        return choice(IF_ICMPNE, predicate, constant(0), then, otherwise);
    }

    public static Expression not(Expression predicate) {
        return apply(IXOR, predicate, 1);
    }

    /** The same bits as a value of another kind of the same size. */
    public static Expression reinterpret(Expression value, Kind kind) {
        if (value.kind() == kind) {
            return value;
        }
        return switch (kind) {
            case FLOAT -> call(Float.class, "intBitsToFloat", value);
            case DOUBLE -> call(Double.class, "longBitsToDouble", value);
            case INT -> call(Float.class, "floatToRawIntBits", value);
            default -> call(Double.class, "doubleToRawLongBits", value);
        };
    }

    public static Expression bitsOf(Expression value) {
        return reinterpret(value, value.kind().asBits());
    }

    /** The value of the type in the low bits of an integer, extended by the type's sign to an int or a long. */
    public static Expression extend(Expression value, Type type, Kind result) {
        if (type.bits() >= Long.SIZE && result == Kind.LONG) {
            return toLong(value);
        }
        if (value instanceof Expression.Constant constant) {
            int unused = Long.SIZE - Math.min(type.bits(), Long.SIZE);
            long top = constant.bits() << unused;
            long extended = type.isSigned() ? top >> unused : top >>> unused;
            return result == Kind.INT ? constant((int) extended) : constant(extended);
        }
        Expression low = value.kind() == Kind.LONG ? operation(L2I, Kind.INT, value) : value;
        if (type.bits() == Byte.SIZE || type.bits() == Short.SIZE) {
            low = type.isSigned()
                    ? operation(type.bits() == Byte.SIZE ? I2B : I2S, Kind.INT, low)
                    : apply(IAND, low, (1 << type.bits()) - 1);
        }
        if (result == Kind.INT) {
            return low;
        }
        Expression wide = operation(I2L, Kind.LONG, low);
        return type.isSigned() || type.bits() < Integer.SIZE ? wide : apply(IAND, wide, 0xFFFF_FFFFL);
    }

    public static Expression toInt(Expression value) {
        return extend(value, Type.U32, Kind.INT);
    }

    /** An int is extended with zeros. */
    public static Expression toLong(Expression value) {
        return value.kind() == Kind.LONG ? value : extend(value, Type.U32, Kind.LONG);
    }

    private static Method find(Class<?> owner, String name, Class<?>[] parameters) {
        try {
            return owner.getMethod(name, parameters);
        } catch (NoSuchMethodException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static Kind kindOf(Class<?> type) {
        for (Map.Entry<Kind, Class<?>> each : CLASSES.entrySet()) {
            if (each.getValue() == type) {
                return each.getKey();
            }
        }
        return type == void.class ? Kind.VOID : Kind.INT;
    }
}
