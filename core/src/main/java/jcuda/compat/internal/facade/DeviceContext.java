package jcuda.compat.internal.facade;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import jcuda.NativePointerObject;
import jcuda.compat.Device;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.lifetime.ObjectKind;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.VirtualThreads;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.runtime.RuntimeThread;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.driver.CUresult;

/** The CUDA context behind a {@link Device}. It is current only for the length of each piece of work. */
public final class DeviceContext {

    private final long handle;
    private final int ordinal;
    private final Resource resource;

    private DeviceContext(long handle, int ordinal, Runnable release) {
        this.handle = handle;
        this.ordinal = ordinal;
        this.resource = new Resource("device", ObjectKind.CONTEXT.findLive(handle), release);
    }

    /** Retains the context that the runtime API uses on the device. */
    public static DeviceContext primary(int ordinal) {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long retained = frame.slot();
            Statuses.driver("cuInit", driver.cuInit(0));
            Statuses.driver("cuDevicePrimaryCtxRetain", driver.cuDevicePrimaryCtxRetain(retained, ordinal));
            return new DeviceContext(memory().getLong(retained), ordinal, () -> {
                Statuses.driver("cuDevicePrimaryCtxRelease", driver.cuDevicePrimaryCtxRelease_v2(ordinal));
                Contexts.reviewPrimaries();
            });
        }
    }

    /** Borrows the calling thread's context, if it has one. */
    public static Optional<DeviceContext> current() {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long context = frame.slot();
            long device = frame.slot();
            if (driver.cuCtxGetCurrent(context) != CUresult.CUDA_SUCCESS || memory().getLong(context) == 0) {
                return Optional.empty();
            }
            Statuses.driver("cuCtxGetDevice", driver.cuCtxGetDevice(device));
            return Optional.of(new DeviceContext(memory().getLong(context), memory().getInt(device), () -> {}));
        }
    }

    public int ordinal() {
        return ordinal;
    }

    public Resource resource() {
        return resource;
    }

    /**
     * Makes something that is destroyed when it, or else the device, is closed.
     *
     * @param type the legacy class of its handle
     */
    public Resource own(
            String name,
            Class<? extends NativePointerObject> type,
            ToLongFunction<Frame> create,
            LongConsumer destroy) {
        return own(
                name,
                frame -> {
                    NativeObject owner = Contexts.current();
                    return HandleLookup.kindOf(type).create(create.applyAsLong(frame), owner);
                },
                object -> destroy.accept(object.value()));
    }

    /** The same for something that its maker records itself. */
    public Resource own(String name, Function<Frame, NativeObject> create, Consumer<NativeObject> destroy) {
        return call(frame -> {
            NativeObject object = create.apply(frame);
            return resource.own(name, object, () -> release(object, destroy));
        });
    }

    public void run(Consumer<Frame> work, Resource... used) {
        call(
                frame -> {
                    work.accept(frame);
                    return true;
                },
                used);
    }

    /** Does the work, during which neither the device nor the resources that it uses can be freed. */
    public <T> T call(Function<Frame, T> work, Resource... used) {
        return VirtualThreads.pinned(() -> {
            try (Frame frame = Frame.open()) {
                for (Resource each : used) {
                    each.use(frame);
                }
                resource.use(frame);
                push(frame);
                return work.apply(frame);
            }
        });
    }

    /** The same for work that goes into a stream, and that declares its resources as it goes. */
    public void submit(StreamHandle stream, Resource subject, Consumer<Submission> work) {
        submit(stream, subject, true, work);
    }

    /** The same for a copy of host memory, which takes the stream's lock itself. */
    public void submitCopy(Resource subject, Consumer<Submission> work) {
        submit(StreamHandle.DEFAULT, subject, false, work);
    }

    /** Calls a function of the runtime that takes no scratch memory. */
    public void runtime(String function, ToIntFunction<RuntimeApi> call, Resource... used) {
        run(frame -> Statuses.runtime(function, call.applyAsInt(Backend.RUNTIME.get())), used);
    }

    /** Calls a function of the runtime that gives one number or handle, and returns that. */
    public long runtimeResult(String function, Statuses.Getter<RuntimeApi> call, Resource... used) {
        return call(frame -> Statuses.runtimeResult(frame, function, call), used);
    }

    private void submit(StreamHandle stream, Resource subject, boolean locking, Consumer<Submission> work) {
        VirtualThreads.pinned(() -> {
            try (Frame frame = Frame.open()) {
                subject.use(frame);
                resource.use(frame);
                if (stream.resource() != null) {
                    stream.resource().use(frame);
                }
                push(frame);
                if (locking) {
                    frame.defer(StreamLock.shared(stream.value())::release);
                }
                Submission submission = new Submission(frame, stream);
                submission.declare(subject);
                work.accept(submission);
                return true;
            }
        });
    }

    /** Legacy code may have destroyed it already, or reset the device. Or it may be capturing, which forbids a free. */
    private void release(NativeObject object, Consumer<NativeObject> destroy) {
        if (object.hasEnded()) {
            return;
        }
        VirtualThreads.pinned(() -> {
            try (Frame frame = Frame.open()) {
                push(frame);
                return DriverCalls.besideCaptures(Backend.DRIVER.get(), () -> {
                    destroy.accept(object);
                    return true;
                });
            } finally {
                object.destroy();
            }
        });
    }

    /** Makes it current until the frame closes. CUDA keeps that with the system's thread, which must not change. */
    private void push(Frame frame) {
        DriverApi driver = Backend.DRIVER.get();
        long popped = frame.slot();
        Statuses.driver("cuCtxPushCurrent", driver.cuCtxPushCurrent_v2(handle));
        RuntimeThread.inRunningContext();
        frame.defer(() -> {
            driver.cuCtxPopCurrent_v2(popped);
            RuntimeThread.changingContext();
        });
    }
}
