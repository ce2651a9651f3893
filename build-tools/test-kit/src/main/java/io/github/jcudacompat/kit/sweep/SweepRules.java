package io.github.jcudacompat.kit.sweep;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the sweep cannot read from a library's tables. The defaults suit a library that has nothing unusual. */
public class SweepRules {
    static final String PROPERTY = "jcuda.test.sweepRules";

    static final String LIBRARY_PROPERTY = "jcuda.test.sweptLibrary";

    /** Those of the library that this process sweeps. */
    static final SweepRules CURRENT = create(System.getProperty(PROPERTY, SweepRules.class.getName()));

    /** Valid numbers, which go before those of {@link Numbers}. */
    protected List<Map.Entry<Pattern, Integer>> numbers() {
        return List.of();
    }

    /** A line for each class of handle: its name, the function that makes one, and the one that destroys it. */
    protected String handles() {
        return "";
    }

    /** The argument for a slot, where the tables do not tell what is valid. */
    protected Optional<Object> valueFor(Slot slot, ValidArguments valid) {
        return Optional.empty();
    }

    /** Makes the calls that must come before the function's. */
    protected void prepareFor(Entry entry, ValidArguments valid) {}

    /** Whether functions take a handle of this class only after others have prepared it. */
    protected boolean needsPreparing(Class<?> handle) {
        return false;
    }

    /** Whether a handle of this class lasts beyond the context in which it was made. */
    protected boolean outlivesItsContext(Class<?> handle) {
        return handle.getSimpleName().matches("nv.*|CUlinkState|CUmem.*|CUgraph.*");
    }

    /** Whether a wrong address or a huge size would have a kernel fault, and not the call fail. */
    protected boolean mayFault(Function function) {
        return Entry.hasUncheckedOperands(function.name())
                && function.parameters().stream().anyMatch(other -> other.kind() == Kind.DEVICE && !other.isOut());
    }

    /** A pattern for further mistakes that a GPU is spared, because they only make a kernel fault or take hours. */
    protected String leftOutOnGpu() {
        return "";
    }

    /** Whether a valid call may have an empty array here. */
    protected boolean mayBeEmpty(Slot slot) {
        return false;
    }

    /** Whether the function has no valid call to start from. */
    protected boolean leavesOut(Function function) {
        return false;
    }

    /** Whether the function leaves its handle as it was, so that its calls can share one, which saves time. */
    protected boolean keepsItsHandle(String function) {
        return false;
    }

    /** Whether the function reports on its failure in an output. */
    protected boolean hasOutputsOnFailure(String function) {
        return false;
    }

    /** Whether a pointer that may be of any kind must be device memory here. */
    protected boolean needsDeviceMemory(Slot slot) {
        return false;
    }

    /** Undoes what the function has set for the whole process. */
    protected void restoreAfter(String function) {}

    /** Sets the pointer mode in which scalars are in device memory. A library with scalars must override it. */
    protected void putScalarsOnDevice(Object handle) {
        throw new AssertionError("The library has scalars, so its rules must set the pointer mode");
    }

    /** Fetches and clears the status of a routine that returns none. A library with such routines must override it. */
    protected int lastError() {
        throw new AssertionError("The library has routines without a status, so its rules must fetch that");
    }

    /** The name of the table that this process sweeps. */
    protected static String library() {
        return System.getProperty(LIBRARY_PROPERTY, "");
    }

    /** @param slots a pattern for the function's name, a space, and the parameter's name */
    protected static Map.Entry<Pattern, Integer> rule(String slots, int number) {
        return Map.entry(Pattern.compile(slots), number);
    }

    private static SweepRules create(String className) {
        try {
            return (SweepRules) Class.forName(className).getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new AssertionError(e);
        }
    }
}
