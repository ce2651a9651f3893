package jcuda.compat.internal.marshal;

import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.staging.ArrayRegion;
import jcuda.compat.internal.staging.Shape;
import org.jspecify.annotations.Nullable;

/** One end of a copy. It has no pointer if it is a CUDA array. */
record CopyEnd(String parameter, @Nullable Pointer pointer, Shape shape) {
    Backing backing() {
        return pointer == null ? Backing.NATIVE : Backing.of(pointer);
    }

    boolean isDirect() {
        return backing() == Backing.DIRECT_BUFFER;
    }

    /** A direct buffer that has been pinned is kept alive for as long. */
    boolean isPageable() {
        return backing().isOnHeap() || (isDirect() && !Queries.isKnown(Arguments.address(pointer)));
    }

    void checkRange(String function) {
        if (pointer != null) {
            Bounds.check(function, parameter, pointer, shape.end());
        }
    }

    void checkAddress(String function, boolean mayBeOnHost, boolean written) {
        Limits.reach(function, parameter, shape);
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
