package io.github.jcudacompat.kit.sweep;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;

import io.github.jcudacompat.kit.Legacy;
import java.util.HashMap;
import java.util.Map;
import jcuda.NativePointerObject;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;

/** What programs hold on to for too long: handles and memory that have been destroyed, or have lost their context. */
record DeadHandles(String how, Map<Class<?>, Object> handles, CUdeviceptr device, CUdeviceptr pinned) {
    static DeadHandles destroyed() {
        DeadHandles dead;
        try (ValidArguments valid = new ValidArguments()) {
            dead = from("destroyed", valid);
        }
        cuMemFreeHost(dead.pinned());
        return dead;
    }

    static DeadHandles orphaned() {
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, new CUdevice());
        DeadHandles dead = from("of a destroyed context", new ValidArguments());
        cuCtxDestroy(context);
        dead.handles().keySet().removeIf(SweepRules.CURRENT::outlivesItsContext);
        dead.handles().put(CUcontext.class, context);
        return dead;
    }

    private static DeadHandles from(String how, ValidArguments valid) {
        Map<Class<?>, Object> handles = new HashMap<>();
        ValidArguments.handleTypes().forEach(type -> handles.put(type, valid.handle(type)));
        CUdeviceptr pinned = new CUdeviceptr();
        cuMemAllocHost(pinned, 4 << 20);
        // Only memory of which a buffer was taken keeps its addresses. Any other may be CUDA's own by then.
        pinned.getByteBuffer();
        return new DeadHandles(how, handles, valid.operand("dead"), pinned);
    }

    /** Whether it is one of these handles, and a new object has its value by now. */
    boolean hasLive(Object argument) {
        return argument instanceof NativePointerObject handle
                && handles.get(handle.getClass()) == handle
                && HandleLookup.kindOf(handle.getClass()).findLive(Legacy.valueOf(handle)) != null;
    }
}
