package io.github.jcudacompat.safety;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;

import io.github.jcudacompat.support.Legacy;
import java.util.HashMap;
import java.util.Map;
import jcuda.NativePointerObject;
import jcuda.compat.internal.marshal.Handles;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;

/** What programs hold on to for too long: handles and memory that have been destroyed, or have lost their context. */
record Wrecks(String how, Map<Class<?>, Object> handles, CUdeviceptr device, CUdeviceptr pinned) {
    static Wrecks destroyed() {
        Wrecks wrecks;
        try (Props props = new Props()) {
            wrecks = from("destroyed", props);
        }
        cuMemFreeHost(wrecks.pinned());
        return wrecks;
    }

    static Wrecks orphaned() {
        CUcontext context = new CUcontext();
        cuCtxCreate(context, 0, new CUdevice());
        Wrecks wrecks = from("of a destroyed context", new Props());
        cuCtxDestroy(context);
        // These belong to no context.
        wrecks.handles().keySet().removeIf(type -> type.getSimpleName().matches("nv.*|CUlinkState|CUmem.*|CUgraph.*"));
        wrecks.handles().put(CUcontext.class, context);
        return wrecks;
    }

    private static Wrecks from(String how, Props props) {
        Map<Class<?>, Object> handles = new HashMap<>();
        Props.handleTypes().forEach(type -> handles.put(type, props.handle(type)));
        CUdeviceptr pinned = new CUdeviceptr();
        cuMemAllocHost(pinned, 4 << 20);
        // Only memory of which a buffer was taken keeps its addresses. Any other may be CUDA's own by then.
        pinned.getByteBuffer();
        return new Wrecks(how, handles, props.operand("wreck"), pinned);
    }

    /** Whether it is one of these handles, and a new object has its value by now. */
    boolean hasLive(Object argument) {
        return argument instanceof NativePointerObject handle
                && handles.get(handle.getClass()) == handle
                && Handles.kindOf(handle.getClass()).findLive(Legacy.valueOf(handle)) != null;
    }
}
