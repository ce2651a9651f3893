package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import jcuda.compat.CudaStream;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.api.RealRoutines;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.blas.internal.errors.BlasCauses;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.facade.StreamHandle;
import jcuda.compat.internal.facade.Submission;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.jcublas.cublasHandle;
import jcuda.jcublas.cublasStatus;

/** A cuBLAS handle, which takes one call at a time and has that call's pointer mode for that long. */
final class SharedHandle {

    /** Calls a function that sets a number, or writes one to an address. Returns the status. */
    @FunctionalInterface
    interface Setting {
        int call(CublasApi cublas, long handle, long slot);
    }

    private final DeviceContext context;
    private final long address;
    private final Resource resource;
    private final ReentrantLock lock = new ReentrantLock();

    /** The stream that the facade chose, which cuBLAS must not be left to use after it is closed. */
    private StreamHandle chosen = StreamHandle.DEFAULT;

    private SharedHandle(DeviceContext context, long address, Resource resource) {
        this.context = context;
        this.address = address;
        this.resource = resource;
    }

    static SharedHandle create(DeviceContext context) {
        CublasApi cublas = CublasBackend.API.get();
        Resource resource = context.own(
                "BLAS handle",
                cublasHandle.class,
                frame -> {
                    long created = frame.slot();
                    check("cublasCreate", cublas.cublasCreate_v2(created));
                    return memory().getLong(created);
                },
                handle -> check("cublasDestroy", cublas.cublasDestroy_v2(handle)));
        return new SharedHandle(context, resource.value(), resource);
    }

    static SharedHandle borrow(DeviceContext context, cublasHandle legacy) {
        long address = PointerArguments.handle(legacy);
        if (address == 0) {
            throw new IllegalArgumentException("The cuBLAS handle is blank: cublasCreate has not filled it in");
        }
        return new SharedHandle(
                context, address, context.resource().borrow("BLAS handle", HandleLookup.objectOf(legacy)));
    }

    cublasHandle toLegacy() {
        return HandleLookup.found(new cublasHandle(), address());
    }

    void requireOpen() {
        resource.requireOpen();
    }

    long address() {
        requireOpen();
        return address;
    }

    void setStream(CudaStream stream) {
        StreamHandle next = FacadeAccess.INSTANCE.handleOf(stream);
        Resource ofStream = Objects.requireNonNull(next.resource());
        CublasApi cublas = CublasBackend.API.get();
        lock.lock();
        try {
            context.run(
                    frame -> check("cublasSetStream", cublas.cublasSetStream_v2(address, next.value())),
                    resource,
                    ofStream);
            chosen = next;
            HandleStreams.set(
                    resource.nativeObject(),
                    ofStream.nativeObject(),
                    next.value(),
                    CublasBackend.API.get()::cublasGetStream_v2);
        } finally {
            lock.unlock();
        }
    }

    /** Changes or reads a setting, and returns what the function has written to the slot. */
    int configure(String function, Setting setting) {
        CublasApi cublas = CublasBackend.API.get();
        lock.lock();
        try {
            return context.call(
                    frame -> {
                        long slot = frame.slot();
                        check(function, setting.call(cublas, address, slot));
                        return memory().getInt(slot);
                    },
                    resource);
        } finally {
            lock.unlock();
        }
    }

    void compute(Operands operands, Consumer<RoutineCall> routine) {
        lock.lock();
        try {
            context.submit(currentStream(), resource, work -> compute(work, operands, routine));
        } finally {
            lock.unlock();
        }
    }

    void close() {
        resource.close();
    }

    /** Legacy code that shares the handle may have given it another. */
    private StreamHandle currentStream() {
        NativeObject known = resource.nativeObject();
        long value = known == null ? chosen.value() : HandleStreams.streamOf(known);
        return value == chosen.value() ? chosen : new StreamHandle(value, null);
    }

    /** Legacy code that shares the handle finds it in the pointer mode that it left it in. */
    private void compute(Submission work, Operands operands, Consumer<RoutineCall> routine) {
        CublasApi cublas = CublasBackend.API.get();
        HandleStreams.requireStream(resource.nativeObject());
        long slot = work.frame().slot();
        check("cublasGetPointerMode", cublas.cublasGetPointerMode_v2(address, slot));
        int before = memory().getInt(slot);
        if (before != operands.mode().value()) {
            check(
                    "cublasSetPointerMode",
                    cublas.cublasSetPointerMode_v2(address, operands.mode().value()));
            work.frame().defer(() -> cublas.cublasSetPointerMode_v2(address, before));
        }
        Precision precision = operands.precision();
        routine.accept(new RoutineCall(
                new RealRoutines(cublas, address, precision == Precision.SINGLE, SharedHandle::check),
                work,
                precision));
    }

    private static void check(String function, int status) {
        if (status != cublasStatus.CUBLAS_STATUS_SUCCESS) {
            String description = LastExplanation.describe(
                    failure -> CStrings.read(CublasBackend.API.get().cublasGetStatusString(failure)),
                    BlasCauses::ofStatus,
                    status);
            throw Statuses.failure(function, status, cublasStatus.stringFor(status), description);
        }
    }
}
