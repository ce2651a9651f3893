package jcuda.compat.internal.runtime;

import static jcuda.runtime.cudaError.cudaSuccess;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.platform.VirtualThreads;

/** The primary contexts that the runtime has used. It holds one reference on each, until it resets that device. */
final class RetainedContexts {
    private static final long NO_ID = -1;

    /** A reset keeps the handle, and changes the id. */
    private record Primary(long context, long id, boolean held) {
        static Primary released(long context) {
            return new Primary(context, NO_ID, false);
        }
    }

    private final DriverApi driver;
    private final Map<Integer, Primary> byDevice = new ConcurrentHashMap<>();

    RetainedContexts(DriverApi driver) {
        this.driver = driver;
    }

    /** Returns a device's primary context, which it starts if need be. */
    long retain(int device) {
        Primary known = byDevice.get(device);
        // A virtual thread that waited for the lock could wake on another carrier, with another current context.
        return known != null && known.held() && isActive(device)
                ? known.context()
                : VirtualThreads.pinned(() -> retainAnew(device));
    }

    /** Whether {@link #retain} would only return the current context. It takes one call of the driver. */
    boolean isCurrent(int device) {
        Primary known = byDevice.get(device);
        return known != null && known.id() != NO_ID && known.id() == idOf(0);
    }

    /** Destroys what the device's primary context holds. It stays current wherever it is. */
    int reset(int device, long context) {
        return VirtualThreads.pinned(() -> resetAndRelease(device, context));
    }

    /** The device whose primary context the runtime knows this to be, or -1. */
    int deviceOf(long context) {
        for (Map.Entry<Integer, Primary> known : byDevice.entrySet()) {
            if (known.getValue().context() == context) {
                return known.getKey();
            }
        }
        return -1;
    }

    /**
     * Whether a context that the runtime does not know is the device's primary one. Only retaining tells, which would
     * start that. So it is not tried if one of the two is running and the other is not.
     */
    boolean isPrimary(long context, int device, BooleanSupplier running) {
        if (byDevice.containsKey(device) || isActive(device) != running.getAsBoolean()) {
            return false;
        }
        long primary = DriverCalls.ask(driver, (api, answer) -> api.cuDevicePrimaryCtxRetain(answer, device), 0);
        if (primary != 0) {
            driver.cuDevicePrimaryCtxRelease_v2(device);
        }
        return primary == context;
    }

    boolean isActive(int device) {
        return state(device) >> Integer.SIZE != 0;
    }

    int flags(int device) {
        return (int) state(device);
    }

    /** The flags in the low half, and whether it is active in the high half. */
    private long state(int device) {
        return Refusal.answer(
                driver, (api, both) -> api.cuDevicePrimaryCtxGetState(device, both, both + Integer.BYTES));
    }

    /** NULL stands for the current context. */
    private long idOf(long context) {
        return DriverCalls.ask(driver, (api, id) -> api.cuCtxGetId(context, id), NO_ID);
    }

    private synchronized long retainAnew(int device) {
        Primary known = byDevice.get(device);
        if (known != null && known.held() && isActive(device)) {
            return known.context();
        }
        // Someone else's reset has kept our reference. It goes first, so that the runtime never holds two.
        release(device);
        long context = Refusal.answer(driver, (api, answer) -> api.cuDevicePrimaryCtxRetain(answer, device));
        byDevice.put(device, new Primary(context, idOf(context), true));
        return context;
    }

    private synchronized int resetAndRelease(int device, long context) {
        Refusal.check(driver.cuDevicePrimaryCtxReset_v2(device));
        release(device);
        byDevice.put(device, Primary.released(context));
        return cudaSuccess;
    }

    private void release(int device) {
        Primary known = byDevice.get(device);
        if (known != null && known.held()) {
            // It fails if the program has released more often than it retained, which comes to the same.
            driver.cuDevicePrimaryCtxRelease_v2(device);
            LastExplanation.take();
            byDevice.put(device, Primary.released(known.context()));
        }
    }
}
