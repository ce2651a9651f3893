package jcuda.compat.ptx.internal.device;

/** Ends a launch, as a GPU's exception does. Its message names the kernel, the block, the thread and the line. */
public final class KernelFault extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The cases for which CUDA has a status each. */
    public enum Reason {
        /** An access out of bounds, or a stack that overflows. */
        ILLEGAL_ADDRESS,
        MISALIGNED_ADDRESS,
        /** An access that its state space does not allow, such as an atomic one in local memory. */
        INVALID_ADDRESS_SPACE,
        /** A call through a pointer that is no fitting function's. */
        INVALID_PC,
        ASSERT,
        TRAP,
        /** All threads of a block wait for each other. A GPU would hang. */
        DEADLOCK,
        /** The Java heap cannot hold the threads' registers and stacks. */
        OUT_OF_MEMORY
    }

    private final Reason reason;

    public KernelFault(Reason reason, String message) {
        super(message, null, false, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
