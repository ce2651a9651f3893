package jcuda.compat.cpu.internal.call;

/** Ends a call with a status other than success. The {@link Dispatcher} catches it, so no user sees one. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Fault fault;

    Refusal(Fault fault, String explanation) {
        super(explanation, null, false, false);
        this.fault = fault;
    }

    /** Refuses an invalid value unless the condition holds. */
    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Fault.INVALID_VALUE.because(otherwise);
        }
    }

    /** Refuses a value that lies outside a range of constants. */
    public static int requireWithin(String name, int value, int first, int last) {
        require(first <= value && value <= last, name + " is " + value + ", not one of " + first + " to " + last);
        return value;
    }

    /** Refuses flags that have a bit outside the mask. */
    public static int requireFlags(int flags, int known) {
        require((flags & ~known) == 0, "the flags 0x" + Integer.toHexString(flags & ~known) + " have no meaning here");
        return flags;
    }

    public Fault fault() {
        return fault;
    }

    public String explanation() {
        return String.valueOf(getMessage());
    }
}
