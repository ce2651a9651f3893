package jcuda.compat.internal.runtime;

import static jcuda.driver.CUlimit.CU_LIMIT_STACK_SIZE;
import static jcuda.driver.CUresult.CUDA_ERROR_CONTEXT_IS_DESTROYED;
import static jcuda.runtime.cudaError.cudaErrorDeviceUninitialized;
import static jcuda.runtime.cudaError.cudaErrorDevicesUnavailable;

import java.util.stream.IntStream;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.link.Frame;

/**
 * Gives each thread a context. One that is current is used, whoever made it so; else the thread gets the primary
 * context of its device. Other copies of the runtime, such as the one within cuBLAS, go by the same rule, and so agree
 * with this one on the device.
 */
final class DeviceContexts {
    private final DriverApi driver;
    private final RetainedContexts primaries;
    private volatile boolean started;

    DeviceContexts(DriverApi driver) {
        this.driver = driver;
        this.primaries = new RetainedContexts(driver);
    }

    RetainedContexts primaries() {
        return primaries;
    }

    /** Initialises the driver, unless that has been done. */
    void start() {
        if (!started) {
            Refusal.check(driver.cuInit(0));
            started = true;
        }
    }

    /** Sees to it that the thread has a context that is running. */
    void enter() {
        start();
        long current = current();
        if (current == 0) {
            chooseFirstAvailable();
        } else {
            int device = deviceOfPrimary(current);
            if (device >= 0) {
                // This starts it again after a reset, and lets it outlive a release by the program that retained it.
                primaries.retain(device);
            } else if (!isRunning()) {
                throw new Refusal(
                        cudaErrorDeviceUninitialized, "the context that is current on this thread has been destroyed");
            }
        }
        RuntimeThread.current().hasEntered = true;
    }

    /** The device of the current context, or else the one that the thread would get. It starts none. */
    int device() {
        int device = (int) DriverCalls.ask(driver, DriverApi::cuCtxGetDevice, -1);
        return device >= 0 ? device : candidates()[0];
    }

    /** The current context, or 0. */
    long current() {
        return Refusal.answer(driver, DriverApi::cuCtxGetCurrent);
    }

    /** The device whose primary context is the current one, or -1. */
    int deviceOfPrimary(long current) {
        int known = primaries.deviceOf(current);
        if (known >= 0 || current == 0) {
            return known;
        }
        int device = device();
        return primaries.isPrimary(current, device, this::isRunning) ? device : -1;
    }

    void choose(int device) {
        RuntimeThread thread = RuntimeThread.current();
        boolean again = thread.devices.length == 1 && thread.devices[0] == device;
        // Many programs set the device before each piece of work.
        if (!again || !primaries.isCurrent(device)) {
            Refusal.check(driver.cuCtxSetCurrent(primaries.retain(device)));
        }
        thread.hasEntered = true;
        if (!again) {
            thread.devices = new int[] {device};
        }
    }

    void requireDevice(int device) {
        Refusal.answer(driver, (api, handle) -> api.cuDeviceGet(handle, device));
    }

    int count() {
        return (int) Refusal.answer(driver, DriverApi::cuDeviceGetCount);
    }

    /** A context that has been destroyed or reset still tells its device, but no longer its limits. */
    private boolean isRunning() {
        try (Frame frame = Frame.open()) {
            int status = driver.cuCtxGetLimit(frame.slot(), CU_LIMIT_STACK_SIZE);
            LastExplanation.take();
            return status != CUDA_ERROR_CONTEXT_IS_DESTROYED;
        }
    }

    /** A device in exclusive mode that another process has is passed over. */
    private void chooseFirstAvailable() {
        int[] candidates = candidates();
        for (int i = 0; ; i++) {
            try {
                Refusal.check(driver.cuCtxSetCurrent(primaries.retain(candidates[i])));
                return;
            } catch (Refusal refusal) {
                if (refusal.status() != cudaErrorDevicesUnavailable || i == candidates.length - 1) {
                    throw refusal;
                }
            }
        }
    }

    private int[] candidates() {
        int[] chosen = RuntimeThread.current().devices;
        return chosen.length > 0
                ? chosen
                : IntStream.range(0, Math.max(count(), 1)).toArray();
    }
}
