package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import jcuda.compat.CudaStream;
import jcuda.compat.Memory;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.backend.BlasBackend;
import jcuda.compat.blas.internal.marshal.BlasCauses;
import jcuda.compat.blas.internal.marshal.HandleStreams;
import jcuda.compat.internal.backend.Explanations;
import jcuda.compat.internal.backend.StreamLock;
import jcuda.compat.internal.facade.Calls;
import jcuda.compat.internal.facade.Context;
import jcuda.compat.internal.facade.Innards;
import jcuda.compat.internal.facade.Lifetime;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.Arguments;
import jcuda.compat.internal.marshal.CStrings;
import jcuda.compat.internal.marshal.Handles;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasStatus;
import org.jspecify.annotations.Nullable;

/** A cuBLAS handle, which takes one call at a time and reads its scalars from the host for that long. */
final class Handle {

    /** Calls cuBLAS, and returns the status. */
    @FunctionalInterface
    interface Call {
        int run(CublasApi cublas, long handle, Frame frame);
    }

    private final Context context;
    private final long address;
    private final Lifetime lifetime;
    private final ReentrantLock lock = new ReentrantLock();

    /** The stream that the facade chose, which cuBLAS must not be left to use after it is closed. */
    private @Nullable Lifetime stream;

    private Handle(Context context, long address, Lifetime lifetime) {
        this.context = context;
        this.address = address;
        this.lifetime = lifetime;
    }

    static Handle create(Context context) {
        CublasApi cublas = BlasBackend.CUBLAS.get();
        Lifetime lifetime = context.own(
                "BLAS handle",
                cublasHandle.class,
                frame -> {
                    long created = frame.slot();
                    check("cublasCreate", cublas.cublasCreate_v2(created));
                    return memory().getLong(created);
                },
                handle -> check("cublasDestroy", cublas.cublasDestroy_v2(handle)));
        return new Handle(context, lifetime.value(), lifetime);
    }

    static Handle borrow(Context context, cublasHandle legacy) {
        long address = Arguments.handle(legacy);
        if (address == 0) {
            throw new IllegalArgumentException("The cuBLAS handle is blank: cublasCreate has not filled it in");
        }
        return new Handle(context, address, context.lifetime().borrow("BLAS handle", Handles.objectOf(legacy)));
    }

    cublasHandle toLegacy() {
        return Handles.found(new cublasHandle(), address());
    }

    void requireOpen() {
        lifetime.requireOpen();
    }

    long address() {
        requireOpen();
        return address;
    }

    void setStream(CudaStream chosen) {
        Lifetime ofStream = Innards.lifetimeOf(chosen);
        run("cublasSetStream", (cublas, handle, frame) -> {
            ofStream.use(frame);
            int status = cublas.cublasSetStream_v2(handle, chosen.address());
            if (status == cublasStatus.CUBLAS_STATUS_SUCCESS) {
                stream = ofStream;
                HandleStreams.set(lifetime.nativeObject(), ofStream.nativeObject(), chosen.address());
            }
            return status;
        });
    }

    /** Calls a function that changes or reads a setting. */
    void run(String function, Call call) {
        CublasApi cublas = BlasBackend.CUBLAS.get();
        lock.lock();
        try {
            context.run(frame -> check(function, call.run(cublas, address, frame)), lifetime);
        } finally {
            lock.unlock();
        }
    }

    /** Calls a routine. Legacy code that shares the handle may have it in the device's pointer mode. */
    void compute(String function, List<? extends Memory<?>> operands, Call call) {
        run(function, (cublas, handle, frame) -> {
            operands.forEach(operand -> Innards.lifetimeOf(operand).use(frame));
            if (stream != null) {
                stream.use(frame);
            }
            HandleStreams.requireStream(lifetime.nativeObject());
            return StreamLock.enqueue(
                    HandleStreams.streamOf(lifetime.nativeObject()), () -> inHostMode(cublas, frame, call));
        });
    }

    void close() {
        lifetime.close();
    }

    private int inHostMode(CublasApi cublas, Frame frame, Call call) {
        long mode = frame.slot();
        check("cublasGetPointerMode", cublas.cublasGetPointerMode_v2(address, mode));
        if (memory().getInt(mode) == PointerMode.HOST.value()) {
            return call.run(cublas, address, frame);
        }
        check("cublasSetPointerMode", cublas.cublasSetPointerMode_v2(address, PointerMode.HOST.value()));
        try {
            return call.run(cublas, address, frame);
        } finally {
            cublas.cublasSetPointerMode_v2(address, memory().getInt(mode));
        }
    }

    private static void check(String function, int status) {
        if (status != cublasStatus.CUBLAS_STATUS_SUCCESS) {
            String description = Explanations.describe(
                    failure -> CStrings.read(BlasBackend.CUBLAS.get().cublasGetStatusString(failure)),
                    BlasCauses::ofStatus,
                    status);
            throw Calls.failure(function, status, cublasStatus.stringFor(status), description);
        }
    }
}
