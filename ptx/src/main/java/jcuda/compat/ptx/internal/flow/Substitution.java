package jcuda.compat.ptx.internal.flow;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Expressions;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;

/**
 * Replaces a register by the short expression that it always has, such as a parameter or the thread's index. It then
 * needs no place in the frame, and HotSpot sees how it depends on the thread.
 */
final class Substitution {
    private static final int MAX_PARTS = 7;

    private final Map<Register, Expression> values = new HashMap<>();

    private Substitution() {}

    static List<Statement> apply(List<Statement> statements) {
        Substitution substitution = new Substitution();
        Predicate<Register> once = Rewriting.assignedOnce(statements);
        List<Statement> kept = new ArrayList<>();
        for (Statement statement : statements) {
            if (!(statement instanceof Statement.Assign assign
                    && once.test(assign.register())
                    && substitution.take(assign))) {
                kept.add(statement);
            }
        }
        kept.replaceAll(statement -> Rewriting.rewrite(statement, substitution::replace));
        return kept;
    }

    private boolean take(Statement.Assign assign) {
        Expression value = Rewriting.rewrite(assign.value(), this::replace);
        boolean fixed = partsOf(value) <= MAX_PARTS;
        if (fixed) {
            values.put(assign.register(), value);
        }
        return fixed;
    }

    private Expression replace(Expression expression) {
        Expression value = expression instanceof Expression.Read read ? values.get(read.register()) : null;
        return value == null ? expression : Expressions.reinterpret(value, expression.kind());
    }

    /** What may change while the thread runs counts as too many. */
    private static int partsOf(Expression value) {
        if (value instanceof Expression.Operation) {
            int parts = 1;
            for (Expression operand : value.operands()) {
                parts += partsOf(operand);
            }
            return parts;
        } else if (value instanceof Expression.Call call
                && Number.class.isAssignableFrom(call.method().getDeclaringClass())) {
            return 1 + partsOf(value.operands().get(0));
        }
        boolean fixed = value instanceof Expression.Constant
                || value instanceof Expression.Parameter
                || value instanceof Expression.Given
                || value instanceof Expression.AddressOf;
        return fixed ? 1 : MAX_PARTS + 1;
    }
}
