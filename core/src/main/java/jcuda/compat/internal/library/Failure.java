package jcuda.compat.internal.library;

/** The kinds of failure that we report ourselves, each of which a library has its own status for. */
public enum Failure {
    NOT_SUPPORTED,
    INVALID_VALUE,
    INVALID_HANDLE,
    INVALID_CONTEXT,
    INVALID_IMAGE,
    OUT_OF_MEMORY,
    NOT_INITIALIZED,
    /** Every library must have a status for this one. */
    OTHER;

    /** The kind that stands in for this one in a library that has no status for it. */
    Failure fallback() {
        return switch (this) {
            case INVALID_CONTEXT -> INVALID_HANDLE;
            case INVALID_IMAGE -> INVALID_VALUE;
            case OTHER -> throw new IllegalStateException("A library has no status for Failure.OTHER");
            default -> OTHER;
        };
    }
}
