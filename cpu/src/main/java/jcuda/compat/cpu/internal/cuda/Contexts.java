package jcuda.compat.cpu.internal.cuda;

import static jcuda.driver.CUctx_flags.CU_CTX_SCHED_MASK;
import static jcuda.runtime.JCuda.cudaDeviceMapHost;

import java.util.Deque;
import java.util.Objects;
import jcuda.compat.cpu.internal.call.Fault;
import jcuda.compat.cpu.internal.call.Implements;
import jcuda.compat.cpu.internal.call.Refusal;
import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.Caller;
import jcuda.compat.cpu.internal.device.Context;
import jcuda.compat.cpu.internal.device.PrimaryContext;
import jcuda.compat.cpu.internal.memory.Host;

/** The life of contexts, and each thread's stack of them. */
final class Contexts {
    private static final int API_VERSION = 3020;

    private Contexts() {}

    @Implements("cuCtxCreate")
    static void create(long created, int flags, int device) {
        Devices.require(device);
        Context context = new Context(checked(flags), true);
        Host.putLong(created, context.handle());
        stack().push(context);
    }

    @Implements("cuCtxDestroy")
    static void destroy(long handle) {
        Context context = named(handle);
        if (context == Context.PRIMARY) {
            throw Fault.INVALID_CONTEXT.because("the primary context is released or reset, not destroyed");
        }
        context.destroy();
        // Wherever else it is on a stack, it stays, and calls fail.
        if (stack().peek() == context) {
            stack().pop();
        }
    }

    @Implements("cuCtxAttach")
    static void attach(Context context, long attached, int flags) {
        Refusal.requireFlags(flags, 0);
        Host.putLong(attached, context.handle());
        context.attachments().incrementAndGet();
    }

    @Implements("cuCtxDetach")
    static void detach(long handle) {
        if (named(handle).attachments().decrementAndGet() == 0) {
            destroy(handle);
        }
    }

    @Implements("cuCtxPushCurrent")
    static void push(long handle) {
        stack().push(named(handle));
    }

    @Implements("cuCtxPopCurrent")
    static void pop(long popped) {
        if (stack().isEmpty()) {
            throw Fault.INVALID_CONTEXT.because("no context is current on this thread");
        }
        Host.putLongIfWanted(popped, stack().pop().handle());
    }

    @Implements("cuCtxSetCurrent")
    static void setCurrent(long handle) {
        Context context = handle == 0 ? null : named(handle);
        stack().poll();
        if (context != null) {
            stack().push(context);
        }
    }

    @Implements("cuCtxGetCurrent")
    static void current(long current) {
        Context context = stack().peek();
        Host.putLong(current, context == null ? 0 : context.handle());
    }

    @Implements("cudaSetDevice")
    static void setDevice(int device) {
        Devices.require(device);
        PrimaryContext.useInRuntime();
        setCurrent(Context.PRIMARY.handle());
    }

    @Implements("cudaInitDevice")
    static void initDevice(int device, int deviceFlags, int flagsAreValid) {
        Devices.require(device);
        if (Refusal.requireFlags(flagsAreValid, 1) != 0) {
            setDeviceFlags(deviceFlags);
        }
        PrimaryContext.useInRuntime();
    }

    @Implements("cuCtxGetDevice")
    static void device(Context context, long device) {
        Devices.current(device);
    }

    @Implements("cuCtxGetId")
    static void id(Api api, long handle, long id) {
        Host.putLong(id, namedOrCurrent(api, handle).id());
    }

    @Implements("cuCtxGetApiVersion")
    static void apiVersion(Api api, long handle, long version) {
        namedOrCurrent(api, handle);
        Host.putInt(version, API_VERSION);
    }

    @Implements({"cuCtxSynchronize", "cudaDeviceSynchronize"})
    static void synchronize(Context context) {
        context.synchronize();
    }

    @Implements("cuCtxGetFlags")
    static void flags(Context context, long flags) {
        Host.putInt(flags, context == Context.PRIMARY ? context.flags() | cudaDeviceMapHost : context.flags());
    }

    @Implements("cudaGetDeviceFlags")
    static void deviceFlags(long flags) {
        flags(Objects.requireNonNullElse(stack().peek(), Context.PRIMARY), flags);
    }

    @Implements("cudaSetDeviceFlags")
    static void setDeviceFlags(int flags) {
        Context.PRIMARY.setFlags(checked(flags) & ~cudaDeviceMapHost);
    }

    @Implements("cuDevicePrimaryCtxSetFlags")
    static void setPrimaryFlags(int device, int flags) {
        Devices.require(device);
        setDeviceFlags(flags);
    }

    @Implements("cuDevicePrimaryCtxGetState")
    static void primaryState(int device, long flags, long active) {
        Devices.require(device);
        Host.putInt(flags, Context.PRIMARY.flags());
        Host.putInt(active, Context.PRIMARY.isActive() ? 1 : 0);
    }

    @Implements("cuDevicePrimaryCtxRetain")
    static void retainPrimary(long retained, int device) {
        Devices.require(device);
        Host.putLong(retained, Context.PRIMARY.handle());
        PrimaryContext.retain();
    }

    @Implements("cuDevicePrimaryCtxRelease")
    static void releasePrimary(int device) {
        Devices.require(device);
        PrimaryContext.release();
    }

    @Implements("cuDevicePrimaryCtxReset")
    static void resetPrimary(int device) {
        Devices.require(device);
        resetDevice();
    }

    @Implements("cudaDeviceReset")
    static void resetDevice() {
        Context.PRIMARY.destroy();
    }

    private static Deque<Context> stack() {
        return Caller.current().contexts();
    }

    private static Context named(long handle) {
        Refusal.require(handle != 0, "the context was never created");
        return Context.HANDLES.get(handle);
    }

    private static Context namedOrCurrent(Api api, long handle) {
        return handle == 0 ? api.context() : named(handle);
    }

    private static int checked(int flags) {
        Refusal.require(Integer.bitCount(flags & CU_CTX_SCHED_MASK) <= 1, "the flags name two ways of scheduling");
        return Refusal.requireFlags(flags, 0xFF);
    }
}
