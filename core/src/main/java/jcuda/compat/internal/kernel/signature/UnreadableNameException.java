package jcuda.compat.internal.kernel.signature;

/** Ends the reading of a name that is not mangled, or that uses a rare form of the mangling. No user sees one. */
final class UnreadableNameException extends RuntimeException {
    private static final long serialVersionUID = 1;

    UnreadableNameException() {
        super(null, null, false, false);
    }
}
