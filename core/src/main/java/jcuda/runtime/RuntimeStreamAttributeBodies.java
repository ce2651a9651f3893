package jcuda.runtime;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.cudaStreamAttrID.cudaStreamAttributeAccessPolicyWindow;

import jcuda.compat.internal.api.RuntimeLayouts.CudaLaunchAttributeValue;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies for stream attributes, whose value is a union that another argument selects from. */
final class RuntimeStreamAttributeBodies {
    private RuntimeStreamAttributeBodies() {}

    static int cudaStreamGetAttribute(@Nullable cudaStream_t stream, int attribute, cudaStreamAttrValue value) {
        try (Frame frame = Frame.open()) {
            long union = frame.zeroed(CudaLaunchAttributeValue.BYTES);
            int status =
                    Backend.RUNTIME.get().cudaStreamGetAttribute(PointerArguments.handle(stream), attribute, union);
            if (status != cudaError.cudaSuccess) {
                return status;
            }
            if (attribute == cudaStreamAttributeAccessPolicyWindow) {
                value.accessPolicyWindow = Structs.read(union, value.accessPolicyWindow);
            } else {
                value.syncPolicy = memory().getInt(union);
            }
            return status;
        }
    }

    static int cudaStreamSetAttribute(@Nullable cudaStream_t stream, int attribute, cudaStreamAttrValue value) {
        try (Frame frame = Frame.open()) {
            long union = frame.zeroed(CudaLaunchAttributeValue.BYTES);
            if (attribute == cudaStreamAttributeAccessPolicyWindow) {
                Structs.write(frame, "cudaStreamSetAttribute", value.accessPolicyWindow, union);
            } else {
                memory().putInt(union, value.syncPolicy);
            }
            return Backend.RUNTIME.get().cudaStreamSetAttribute(PointerArguments.handle(stream), attribute, union);
        }
    }
}
