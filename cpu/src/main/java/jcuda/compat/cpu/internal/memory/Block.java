package jcuda.compat.cpu.internal.memory;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.cpu.internal.dispatch.Status;

/** Native memory with an aligned start. */
record Block(long allocated, long start, long bytes) {
    static final int PAGE = 4096;
    /** As much as CUDA promises. */
    private static final int DEVICE_ALIGNMENT = 512;
    /** A vector unit may load a whole register where fewer bytes are left. */
    private static final int SLACK = 256;

    static Block forDevice(long bytes) {
        return allocate(bytes + SLACK, DEVICE_ALIGNMENT);
    }

    static Block ofPages(long bytes) {
        return allocate(pagesFor(bytes), PAGE);
    }

    /** The bytes of the pages that hold that many, and of one more, by which an overrun is known. */
    static long pagesFor(long bytes) {
        return (bytes + 2L * PAGE - 1) & -PAGE;
    }

    void free() {
        memory().free(allocated);
    }

    private static Block allocate(long bytes, int alignment) {
        long allocated = memory().tryAllocate(bytes + alignment);
        if (allocated == 0) {
            throw Status.OUT_OF_MEMORY.because("the system did not give this process another " + bytes + " bytes");
        }
        return new Block(allocated, (allocated + alignment - 1) & -alignment, bytes);
    }
}
