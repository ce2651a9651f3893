package io.github.jcudacompat.kit.sweep;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;

/**
 * A wrong value for one slot, and what must come of it.
 *
 * @param value makes it from the valid one
 * @param thrown the exception that is due, or null if any clear outcome will do
 * @param mustFail whether success would be wrong
 */
record Mistake(String name, UnaryOperator<Object> value, Class<? extends Throwable> thrown, boolean mustFail) {
    /** The exceptions that name a cause. Any other is an accident. */
    private static final List<Class<?>> CLEAR = List.of(
            NullPointerException.class,
            IllegalArgumentException.class,
            IndexOutOfBoundsException.class,
            OutOfMemoryError.class,
            UnsupportedOperationException.class);

    static Mistake survived(String name, UnaryOperator<Object> value) {
        return new Mistake(name, value, null, false);
    }

    static Mistake failingIf(boolean mustFail, String name, UnaryOperator<Object> value) {
        return new Mistake(name, value, null, mustFail);
    }

    static Mistake throwingIf(
            boolean due, Class<? extends Throwable> thrown, String name, UnaryOperator<Object> value) {
        return new Mistake(name, value, due ? thrown : null, due);
    }

    /** The same mistake in a part of the value, which the call need not even look at. */
    Mistake inPart(String part, BiConsumer<Object, UnaryOperator<Object>> change) {
        return survived(part + " " + name, whole -> {
            change.accept(whole, value);
            return whole;
        });
    }

    /** Returns what is wrong with the outcome of the call, if anything. */
    Optional<String> judge(Object outcome, boolean failed) {
        if (outcome instanceof Throwable exception && !isClear(exception)) {
            return Optional.of("threw " + exception + " at " + exception.getStackTrace()[0]);
        }
        return (mustFail && !failed) || (thrown != null && !thrown.isInstance(outcome))
                ? Optional.of("gave " + outcome)
                : Optional.empty();
    }

    private static boolean isClear(Throwable exception) {
        return CLEAR.stream().anyMatch(type -> type.isInstance(exception))
                && exception.getMessage() != null
                && exception.getStackTrace()[0].getClassName().startsWith("jcuda");
    }
}
