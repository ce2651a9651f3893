package jcuda.compat.internal.copy;

import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.arguments.NumberChecks;
import jcuda.compat.internal.arraycopy.ArrayRegion;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HostAddresses;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** One end of a copy. It has no pointer if it is a CUDA array. */
record CopyEnd(String parameter, @Nullable Pointer pointer, Shape shape) {
    PointerKind backing() {
        return pointer == null ? PointerKind.NATIVE : PointerKind.of(pointer);
    }

    boolean isDirect() {
        return backing() == PointerKind.DIRECT_BUFFER;
    }

    /** A direct buffer that has been pinned is kept alive for as long. */
    boolean isPageable() {
        return backing().isOnHeap() || (isDirect() && !Queries.isKnown(PointerArguments.address(pointer)));
    }

    void checkRange(String function) {
        if (pointer != null) {
            Bounds.check(function, parameter, pointer, shape.end());
        }
    }

    void checkAddress(String function, boolean mayBeOnHost, boolean written) {
        NumberChecks.reach(function, parameter, shape);
        if (pointer != null && written) {
            Bounds.checkWritable(function, parameter, pointer);
        }
        if (isDirect()) {
            HostAddresses.requireNotFreed(function, parameter, requirePointer());
        } else if (pointer != null && mayBeOnHost) {
            HostAddresses.requireCopyable(function, parameter, pointer, shape, written);
        }
    }

    Pointer requirePointer() {
        return Objects.requireNonNull(pointer);
    }

    ArrayRegion region() {
        return HostArguments.region(requirePointer(), shape);
    }
}
