package jcuda.jcublas;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;

import java.util.concurrent.atomic.AtomicInteger;
import jcuda.Pointer;
import jcuda.compat.blas.internal.backend.ClassicCublasBackend;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;

/** The error state of {@link JCublas}, and the hand-written bodies of the functions that touch it. */
final class ClassicErrors {
    /** With exceptions on, each routine fetches cuBLAS's error, which clears it there. */
    private static final AtomicInteger FETCHED = new AtomicInteger();

    /** Upstream also reports a failed allocation or free, of which cuBLAS keeps no record. */
    private static final AtomicInteger OF_MEMORY = new AtomicInteger();

    private ClassicErrors() {}

    /** Throws if exceptions are on and the routine that was just called has failed. */
    static void check(String function) {
        if (JCublas.SETTINGS.exceptionsEnabled()) {
            // An allocation that failed has thrown by itself, and is no fault of this routine.
            int status = ClassicCublasBackend.API.get().cublasGetError();
            FETCHED.set(status);
            JCublas.SETTINGS.check(function, status);
        } else {
            JCublas.SETTINGS.printExplanation(function);
        }
    }

    static int cublasGetError() {
        if (JCublas.SETTINGS.exceptionsEnabled()) {
            return FETCHED.getAndSet(CUBLAS_STATUS_SUCCESS);
        }
        int status = ClassicCublasBackend.API.get().cublasGetError();
        return status != CUBLAS_STATUS_SUCCESS ? status : OF_MEMORY.getAndSet(CUBLAS_STATUS_SUCCESS);
    }

    static int cublasAlloc(int n, int elemSize, Pointer pointer) {
        try (Frame frame = Frame.open()) {
            long slot = frame.slot();
            int status = ClassicCublasBackend.API.get().cublasAlloc(n, elemSize, slot);
            HandleLookup.found(pointer, memory().getLong(slot));
            if (status == cublasStatus.CUBLAS_STATUS_ALLOC_FAILED) {
                JCublas.SETTINGS.suspect(() -> LikelyCauses.askedFor((long) n * elemSize));
            }
            OF_MEMORY.set(status);
            return status;
        }
    }

    static int cublasFree(Pointer pointer) {
        int status = ClassicCublasBackend.API.get().cublasFree(PointerArguments.raw(pointer));
        OF_MEMORY.set(status);
        return status;
    }
}
