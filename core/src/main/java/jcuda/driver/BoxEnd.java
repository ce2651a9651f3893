package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayMirror;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.arguments.NumberChecks;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * One end of a 2D or 3D copy.
 *
 * @param side {@code src} or {@code dst}, with which its fields' names start
 * @param hostField where the native struct has its host pointer
 */
record BoxEnd(
        String side,
        int memoryType,
        @Nullable Pointer host,
        @Nullable CUdeviceptr device,
        Shape shape,
        long hostField) {

    boolean isOnHost() {
        return memoryType == CUmemorytype.CU_MEMORYTYPE_HOST;
    }

    boolean isUnified() {
        return memoryType == CUmemorytype.CU_MEMORYTYPE_UNIFIED;
    }

    String field() {
        return side + (isOnHost() ? "Host" : "Device");
    }

    /** The pointer that counts, or null for a CUDA array. */
    @Nullable
    Pointer pointer() {
        return switch (memoryType) {
            case CUmemorytype.CU_MEMORYTYPE_HOST -> host;
            case CUmemorytype.CU_MEMORYTYPE_DEVICE, CUmemorytype.CU_MEMORYTYPE_UNIFIED -> device;
            default -> null;
        };
    }

    /** Returns a mirror if this end is a Java array, or else null. */
    @Nullable
    ArrayMirror mirror(String function) {
        return isOnHost() ? ArrayMirror.of(function, field(), host, shape) : null;
    }

    /** The same end with a mirror in place of its array, if there is one. */
    BoxEnd through(@Nullable ArrayMirror mirror) {
        return mirror == null ? this : new BoxEnd(side, memoryType, mirror.pointer(), device, shape, hostField);
    }

    /** Gives CUDA the address of the host memory, if that is what this end is. */
    void setHostAddress(long address) {
        if (isOnHost()) {
            memory().putLong(hostField, address);
        }
    }

    /** Gives CUDA host memory that it will use after the call. */
    void setLastingAddress(String function, boolean written) {
        NumberChecks.reach(function, field(), shape);
        if (isOnHost() && host != null) {
            if (written) {
                Bounds.checkWritable(function, field(), host);
            }
            setHostAddress(HostArguments.lasting(function, field(), host, shape, written));
        } else if (isUnified() && device != null) {
            HostAddresses.requireCopyable(function, field(), device, shape, written);
        }
    }
}
