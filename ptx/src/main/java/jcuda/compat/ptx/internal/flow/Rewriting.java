package jcuda.compat.ptx.internal.flow;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;

/** What the passes that rewrite a function's statements share. */
final class Rewriting {
    private Rewriting() {}

    /** The registers that just one statement assigns. Wherever such a one has a value, it is that statement's. */
    static Predicate<Register> assignedOnce(List<Statement> statements) {
        BitSet once = new BitSet();
        BitSet again = new BitSet();
        for (Statement statement : statements) {
            if (statement instanceof Statement.Assign assign) {
                int number = assign.register().number();
                (once.get(number) ? again : once).set(number);
            }
        }
        return register -> !again.get(register.number());
    }

    /** Applies a change to each part of a statement's value, from the leaves up. */
    static Statement rewrite(Statement statement, UnaryOperator<Expression> change) {
        Expression value = statement.value();
        Expression changed = value == null ? null : rewrite(value, change);
        if (changed == null || changed == value) {
            return statement;
        } else if (statement instanceof Statement.Assign assign) {
            return new Statement.Assign(assign.register(), changed);
        } else if (statement instanceof Statement.Offer offer) {
            return new Statement.Offer(offer.slot(), changed);
        }
        return statement instanceof Statement.Jump jump
                ? new Statement.Jump(changed, jump.targets())
                : new Statement.Evaluate(changed);
    }

    static Expression rewrite(Expression expression, UnaryOperator<Expression> change) {
        if (expression.operands().isEmpty()) {
            return change.apply(expression);
        }
        List<Expression> operands = new ArrayList<>(expression.operands());
        operands.replaceAll(operand -> rewrite(operand, change));
        return change.apply(expression.with(operands));
    }
}
