package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.api.DriverLayouts.CUlaunchAttributeValue;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies for attributes of streams and kernel nodes, whose value is a union. */
final class LaunchAttributeBodies {
    /** Streams and nodes number their attributes alike. All the others that Java can express are an {@code int}. */
    private static final int WINDOW = CUstreamAttrID.CU_STREAM_ATTRIBUTE_ACCESS_POLICY_WINDOW;

    private LaunchAttributeBodies() {}

    static int cuStreamGetAttribute(@Nullable CUstream stream, int attribute, CUstreamAttrValue value) {
        try (Frame frame = Frame.open()) {
            long union = frame.zeroed(CUlaunchAttributeValue.BYTES);
            int status = Backend.DRIVER.get().cuStreamGetAttribute(PointerArguments.handle(stream), attribute, union);
            if (status == CUresult.CUDA_SUCCESS && attribute == WINDOW) {
                value.accessPolicyWindow = Structs.read(union, value.accessPolicyWindow);
            } else if (status == CUresult.CUDA_SUCCESS) {
                value.syncPolicy = memory().getInt(union);
            }
            return status;
        }
    }

    static int cuGraphKernelNodeGetAttribute(CUgraphNode node, int attribute, CUkernelNodeAttrValue value) {
        try (Frame frame = Frame.open()) {
            long union = frame.zeroed(CUlaunchAttributeValue.BYTES);
            int status =
                    Backend.DRIVER.get().cuGraphKernelNodeGetAttribute(PointerArguments.handle(node), attribute, union);
            if (status == CUresult.CUDA_SUCCESS && attribute == WINDOW) {
                value.accessPolicyWindow = Structs.read(union, value.accessPolicyWindow);
            } else if (status == CUresult.CUDA_SUCCESS) {
                value.cooperative = memory().getInt(union);
            }
            return status;
        }
    }

    static int cuStreamSetAttribute(@Nullable CUstream stream, int attribute, CUstreamAttrValue value) {
        try (Frame frame = Frame.open()) {
            long union = union(frame, "cuStreamSetAttribute", attribute, value.accessPolicyWindow, value.syncPolicy);
            return Backend.DRIVER.get().cuStreamSetAttribute(PointerArguments.handle(stream), attribute, union);
        }
    }

    static int cuGraphKernelNodeSetAttribute(CUgraphNode node, int attribute, CUkernelNodeAttrValue value) {
        try (Frame frame = Frame.open()) {
            long union = union(
                    frame, "cuGraphKernelNodeSetAttribute", attribute, value.accessPolicyWindow, value.cooperative);
            return Backend.DRIVER.get().cuGraphKernelNodeSetAttribute(PointerArguments.handle(node), attribute, union);
        }
    }

    private static long union(
            Frame frame, String function, int attribute, @Nullable CUaccessPolicyWindow window, int number) {
        long union = frame.zeroed(CUlaunchAttributeValue.BYTES);
        if (attribute == WINDOW) {
            return Structs.write(frame, function, window, union);
        }
        memory().putInt(union, number);
        return union;
    }
}
