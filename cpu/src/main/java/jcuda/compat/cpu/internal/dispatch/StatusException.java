package jcuda.compat.cpu.internal.dispatch;

import jcuda.compat.internal.library.NativeLibrary;

/** Ends a call with a status other than success. The {@link Dispatcher} catches it, so no user sees one. */
public final class StatusException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final Status status;

    /** 0 unless the library has a status for just this case. */
    private final int ofLibrary;

    StatusException(Status status, int ofLibrary, String explanation) {
        super(explanation, null, false, false);
        this.status = status;
        this.ofLibrary = ofLibrary;
    }

    /** Refuses an invalid value unless the condition holds. */
    public static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw Status.INVALID_VALUE.because(otherwise);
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

    public Status status() {
        return status;
    }

    /** The same failure, for a library that reports it with this status of its own. */
    public StatusException reportedAs(int own) {
        return new StatusException(status, own, explanation());
    }

    public int statusIn(NativeLibrary library) {
        return ofLibrary != 0 ? ofLibrary : status.in(library);
    }

    public String explanation() {
        return String.valueOf(getMessage());
    }
}
