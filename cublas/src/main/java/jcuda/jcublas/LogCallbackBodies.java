package jcuda.jcublas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandles;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies for cuBLAS's one log callback. */
final class LogCallbackBodies {
    private static final long ENTRY_POINT = Callbacks.entryPoint(MethodHandles.lookup(), "onMessage", "void(long)");

    private static volatile @Nullable cublasLogCallback current;

    private LogCallbackBodies() {}

    static synchronized int cublasSetLoggerCallback(@Nullable cublasLogCallback callback) {
        int status = CublasBackend.API.get().cublasSetLoggerCallback(callback == null ? 0 : ENTRY_POINT);
        if (status == cublasStatus.CUBLAS_STATUS_SUCCESS) {
            current = callback;
        }
        return status;
    }

    static synchronized int cublasGetLoggerCallback(@Nullable cublasLogCallback[] callback) {
        try (Frame frame = Frame.open()) {
            long slot = ArrayArguments.slot(frame, "cublasGetLoggerCallback", "userCallback", callback.length);
            int status = CublasBackend.API.get().cublasGetLoggerCallback(slot);
            // Native code may have installed a callback of its own, for which there is no Java object.
            if (status == cublasStatus.CUBLAS_STATUS_SUCCESS) {
                callback[0] = memory().getLong(slot) == ENTRY_POINT ? current : null;
            }
            return status;
        }
    }

    static void onMessage(long message) {
        cublasLogCallback callback = current;
        if (callback != null) {
            Callbacks.runGuarded(() -> callback.call(CStrings.read(message)));
        }
    }
}
