package jcuda.compat.ptx.internal.flow;

import static org.apache.xbean.asm9.Opcodes.LADD;
import static org.apache.xbean.asm9.Opcodes.LAND;
import static org.apache.xbean.asm9.Opcodes.LOR;
import static org.apache.xbean.asm9.Opcodes.LSUB;
import static org.apache.xbean.asm9.Opcodes.NOP;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import jcuda.compat.ptx.internal.ir.Expression;
import jcuda.compat.ptx.internal.ir.Kind;
import jcuda.compat.ptx.internal.ir.Register;
import jcuda.compat.ptx.internal.ir.Statement;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Variable;
import org.jspecify.annotations.Nullable;

/**
 * Guesses the parameter or the variable from which an address was derived, so that its allocation is looked up once and
 * not at each access. A wrong guess only costs time.
 */
final class PointerOrigins {
    /** An origin is sure once it has been converted as a pointer. Before that, it may be a size. */
    private record Guess(Expression origin, boolean sure) {}

    private final Map<Register, Guess> guesses = new HashMap<>();

    PointerOrigins(List<BasicBlock> blocks) {
        for (BasicBlock block : blocks) {
            for (Statement statement : block.statements) {
                if (statement instanceof Statement.Assign assign
                        && assign.register().kind() == Kind.LONG) {
                    guesses.compute(assign.register(), (register, known) -> better(known, guess(assign.value())));
                }
            }
        }
    }

    static boolean isOrigin(Expression value) {
        return (value instanceof Expression.Parameter && value.kind() == Kind.LONG)
                || (value instanceof Expression.AddressOf address
                        && address.symbol() instanceof Variable variable
                        && (variable.space() == Space.GLOBAL || variable.space() == Space.CONST));
    }

    @Nullable
    Expression of(Expression address) {
        Guess guess = guess(address);
        return guess == null ? null : guess.origin();
    }

    private @Nullable Guess guess(Expression value) {
        if (isOrigin(value)) {
            return new Guess(value, value instanceof Expression.AddressOf);
        } else if (value instanceof Expression.Element element) {
            return new Guess(element.array(), true);
        } else if (value instanceof Expression.Read read) {
            return guesses.get(read.register());
        } else if (value instanceof Expression.Choice) {
            return better(guess(value.operands().get(2)), guess(value.operands().get(3)));
        } else if (value instanceof Expression.Operation operation) {
            Guess first = guess(value.operands().get(0));
            return switch (operation.opcode()) {
                case NOP -> first == null ? null : new Guess(first.origin(), true);
                case LADD -> better(first, guess(value.operands().get(1)));
                case LSUB, LOR, LAND -> first;
                default -> null;
            };
        }
        return null;
    }

    private static @Nullable Guess better(@Nullable Guess first, @Nullable Guess second) {
        return first == null || (second != null && second.sure() && !first.sure()) ? second : first;
    }
}
