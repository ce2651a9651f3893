package jcuda.compat.ptx.internal.source;

/** Code that cannot be loaded. Its message is the compiler's log. */
public final class PtxException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The cases for which CUDA has a status each. */
    public enum Reason {
        /** The text is faulty or past a limit, or uses a symbol that nothing defines. */
        INVALID_PTX,
        /** The text has a version of PTX that is not known here. */
        NEWER_VERSION,
        /** The image is neither text nor a sound fatbin or cubin. */
        INVALID_IMAGE,
        /** The image has only machine code. */
        NO_PTX
    }

    private final Reason reason;

    public PtxException(Reason reason, String log) {
        super(log, null, false, false);
        this.reason = reason;
    }

    public static PtxException at(int line, String problem) {
        return new PtxException(Reason.INVALID_PTX, "PTX line " + line + ": error: " + problem);
    }

    public Reason reason() {
        return reason;
    }
}
