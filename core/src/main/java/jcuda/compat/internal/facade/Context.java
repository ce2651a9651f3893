package jcuda.compat.internal.facade;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import jcuda.compat.Device;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUresult;

/** The CUDA context behind a {@link Device}. It is current only for the length of each piece of work. */
public final class Context {
    private static final VarHandle OF_DEVICE = fieldOfDevice();

    private final long handle;
    private final int ordinal;
    private final Lifetime lifetime;

    private Context(long handle, int ordinal, Runnable release) {
        this.handle = handle;
        this.ordinal = ordinal;
        this.lifetime = new Lifetime("device", null, release);
    }

    /** Retains the context that the runtime API uses on the device. */
    public static Context primary(int ordinal) {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long retained = frame.slot();
            Calls.driver("cuInit", driver.cuInit(0));
            Calls.driver("cuDevicePrimaryCtxRetain", driver.cuDevicePrimaryCtxRetain(retained, ordinal));
            return new Context(
                    memory().getLong(retained),
                    ordinal,
                    () -> Calls.driver("cuDevicePrimaryCtxRelease", driver.cuDevicePrimaryCtxRelease_v2(ordinal)));
        }
    }

    /** Borrows the calling thread's context, if it has one. */
    public static Optional<Context> current() {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long context = frame.slot();
            long device = frame.slot();
            if (driver.cuCtxGetCurrent(context) != CUresult.CUDA_SUCCESS || memory().getLong(context) == 0) {
                return Optional.empty();
            }
            Calls.driver("cuCtxGetDevice", driver.cuCtxGetDevice(device));
            return Optional.of(new Context(memory().getLong(context), memory().getInt(device), () -> {}));
        }
    }

    /** For the facade's other packages. An accessor on the device would be public API. */
    public static Context of(Device device) {
        return (Context) OF_DEVICE.get(device);
    }

    public int ordinal() {
        return ordinal;
    }

    public Lifetime lifetime() {
        return lifetime;
    }

    /** Registers something to free in this context when it, or else the device, is closed. */
    public Lifetime own(String name, Consumer<Frame> release) {
        return lifetime.own(name, () -> enter(returningNothing(release)));
    }

    public void run(Consumer<Frame> work) {
        call(returningNothing(work));
    }

    public <T> T call(Function<Frame, T> work) {
        lifetime.requireOpen();
        return enter(work);
    }

    /** Calls a function of the runtime that takes no scratch memory. */
    public void runtime(String function, ToIntFunction<RuntimeApi> call) {
        run(frame -> Calls.runtime(function, call.applyAsInt(Backend.RUNTIME.get())));
    }

    /** Calls a function of the runtime that gives one number or handle, and returns that. A 32-bit one is unsigned. */
    public long runtimeResult(String function, Calls.Getter<RuntimeApi> call) {
        return call(frame -> {
            long slot = frame.slot();
            Calls.runtime(function, call.get(Backend.RUNTIME.get(), slot));
            return memory().getLong(slot);
        });
    }

    private <T> T enter(Function<Frame, T> work) {
        DriverApi driver = Backend.DRIVER.get();
        // CUDA keeps the current context with the system's thread, so a virtual one must not move to another.
        return Carrier.stayingOn(() -> {
            try (Frame frame = Frame.open()) {
                long popped = frame.slot();
                Calls.driver("cuCtxPushCurrent", driver.cuCtxPushCurrent_v2(handle));
                try {
                    return work.apply(frame);
                } finally {
                    driver.cuCtxPopCurrent_v2(popped);
                }
            }
        });
    }

    private static Function<Frame, Boolean> returningNothing(Consumer<Frame> work) {
        return frame -> {
            work.accept(frame);
            return true;
        };
    }

    private static VarHandle fieldOfDevice() {
        try {
            return MethodHandles.privateLookupIn(Device.class, MethodHandles.lookup())
                    .findVarHandle(Device.class, "context", Context.class);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
