package jcuda.compat.ptx.internal.ir;

import java.util.List;
import jcuda.compat.ptx.internal.syntax.Target;
import org.jspecify.annotations.Nullable;

/** One step of a function. */
public sealed interface Statement {
    /** Its expression, if it has one. */
    default @Nullable Expression value() {
        return null;
    }

    /** Sets a register to a value's bits. */
    record Assign(Register register, Expression value) implements Statement {}

    /** Computes a value of the kind {@code VOID}. */
    record Evaluate(Expression value) implements Statement {}

    /** Hands a long to the next stop. */
    record Offer(Slot slot, Expression value) implements Statement {}

    /** Orders the thread's accesses before it and after it, as others see them. */
    record Fence() implements Statement {}

    /** Where jumps to a label go on. */
    record Mark(Target target) implements Statement {}

    /**
     * Goes to the label that the value picks. Any number past the list goes on with the next statement. Without a
     * value, it goes to the first label.
     */
    record Jump(@Nullable Expression value, List<Target> targets) implements Statement {}

    /** Hands over to the scheduler, and goes on with the next statement unless the stop ends the function. */
    record Pause(Stop stop) implements Statement {}
}
