package jcuda.compat.ptx.internal.flow;

import static org.apache.xbean.asm9.Opcodes.I2L;
import static org.apache.xbean.asm9.Opcodes.LADD;
import static org.apache.xbean.asm9.Opcodes.LAND;
import static org.apache.xbean.asm9.Opcodes.LMUL;
import static org.apache.xbean.asm9.Opcodes.LSHL;
import static org.apache.xbean.asm9.Opcodes.NOP;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jcuda.compat.ptx.internal.ir.Code;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Recovers {@code array[index]} from the arithmetic of addresses, where the array is a parameter or a variable and the
 * index has 32 bits. One comparison then checks such an access, and HotSpot can often move that out of its loop.
 */
final class Indexing {
    private static final int MAX_SCALE = 1 << 16;
    private static final long LOW_WORD = 0xFFFF_FFFFL;

    /** The value {@code pointer + index * scale}, of which either summand may be missing. */
    private record Sum(
            @Nullable Expression pointer, @Nullable Expression index, int scale, boolean signed) {}

    private final Map<Register, Sum> sums = new HashMap<>();
    private int registers;

    private Indexing(int registers) {
        this.registers = registers;
    }

    static List<Statement> apply(Code code) {
        Indexing indexing = new Indexing(code.registers().size());
        Predicate<Register> once = Rewriting.assignedOnce(code.statements());
        List<Statement> statements = new ArrayList<>();
        for (Statement statement : code.statements()) {
            if (statement instanceof Statement.Assign assign && once.test(assign.register())) {
                indexing.note(assign, statements);
            }
            statements.add(Rewriting.rewrite(statement, indexing::withElement));
        }
        return statements;
    }

    /** The index may change before the sum is used, so it is copied where the sum is made. */
    private void note(Statement.Assign assign, List<Statement> statements) {
        Sum sum = assign.value().kind() == Kind.LONG ? sumOf(assign.value()) : null;
        if (sum != null && sum.index() != null) {
            Register copy = new Register(registers++, Integer.SIZE);
            statements.add(new Statement.Assign(copy, sum.index()));
            sum = new Sum(sum.pointer(), new Expression.Read(copy, Kind.INT), sum.scale(), sum.signed());
        }
        if (sum != null) {
            sums.put(assign.register(), sum);
        }
    }

    private Expression withElement(Expression expression) {
        Sum sum = expression instanceof Expression.Access
                ? sumOf(expression.operands().get(0))
                : null;
        if (sum == null || sum.pointer() == null || sum.index() == null) {
            return expression;
        }
        List<Expression> operands = new ArrayList<>(expression.operands());
        operands.set(0, new Expression.Element(sum.pointer(), sum.index(), sum.scale(), sum.signed()));
        return expression.with(operands);
    }

    private @Nullable Sum sumOf(Expression value) {
        if (PointerOrigins.isOrigin(value)) {
            return new Sum(value, null, 0, false);
        } else if (value instanceof Expression.Read read) {
            return sums.get(read.register());
        }
        if (!(value instanceof Expression.Operation operation)) {
            return null;
        }
        Expression operand = value.operands().get(0);
        if (operation.opcode() == I2L) {
            return operand instanceof Expression.Read ? new Sum(null, operand, 1, true) : null;
        }
        Sum first = sumOf(operand);
        Expression last = value.operands().get(value.operands().size() - 1);
        long constant = last instanceof Expression.Constant given ? given.bits() : -1;
        return first == null
                ? null
                : switch (operation.opcode()) {
                    case NOP -> first;
                    case LAND ->
                        constant == LOW_WORD && first.pointer() == null && first.scale() == 1
                                ? new Sum(null, first.index(), 1, false)
                                : null;
                    case LMUL -> scaled(first, constant);
                    case LSHL -> constant >= 0 && constant < Integer.SIZE ? scaled(first, 1L << constant) : null;
                    case LADD -> joined(first, sumOf(last));
                    default -> null;
                };
    }

    private static @Nullable Sum scaled(Sum sum, long factor) {
        return sum.pointer() == null && factor > 0 && factor <= MAX_SCALE / sum.scale()
                ? new Sum(null, sum.index(), sum.scale() * (int) factor, sum.signed())
                : null;
    }

    private static @Nullable Sum joined(Sum first, @Nullable Sum second) {
        if (second == null) {
            return null;
        }
        Sum array = first.index() == null ? first : second;
        Sum offset = first.index() == null ? second : first;
        return array.index() == null && offset.pointer() == null
                ? new Sum(array.pointer(), offset.index(), offset.scale(), offset.signed())
                : null;
    }
}
