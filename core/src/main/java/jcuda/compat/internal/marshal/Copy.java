package jcuda.compat.internal.marshal;

import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES;

import java.lang.ref.Reference;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.backend.Streams;
import jcuda.compat.internal.lifetime.GraphHoldings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.staging.ArrayRegion;
import jcuda.compat.internal.staging.Shape;
import jcuda.compat.internal.staging.StagedCopies;
import org.jspecify.annotations.Nullable;

/**
 * One call of a CUDA function that copies memory. Both ends are checked, and then one of three things happens:
 *
 * <ul>
 *   <li>With nothing on the Java heap, the function is called as it is.
 *   <li>A plainly valid copy between an array and CUDA's memory goes to {@link StagedCopies}, unless it is small.
 *   <li>Otherwise the function is called once, on a native mirror of the array. CUDA then judges the arguments, and
 *       sets the status and the last error, exactly as it would for a C program. A failed pipeline ends up here too.
 * </ul>
 */
public final class Copy {
    /** Calls the function with the given addresses and the caller's other arguments. */
    @FunctionalInterface
    public interface Call {
        int copy(long target, long source);
    }

    /** One end. It has no pointer if it is a CUDA array. */
    private record End(String parameter, @Nullable Pointer pointer, Shape shape) {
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

        void check(String function, boolean mayBeOnHost) {
            if (pointer != null) {
                Bounds.check(function, parameter, pointer, shape.end());
                FreedMemory.refuse(function, parameter, pointer);
                if (mayBeOnHost) {
                    HostAddresses.requireCopyable(function, parameter, pointer);
                }
            }
        }

        Pointer requirePointer() {
            return Objects.requireNonNull(pointer);
        }

        ArrayRegion region() {
            return HostArguments.region(requirePointer(), shape);
        }
    }

    private final String function;
    private final Geometry geometry;
    private End target;
    private End source;
    private long stream;
    private boolean asynchronous;
    private boolean mayBindContext = true;

    public Copy(String function, Geometry geometry) {
        this.function = function;
        this.geometry = geometry;
        this.target = new End("dst", null, geometry.target());
        this.source = new End("src", null, geometry.source());
    }

    public Copy to(String parameter, @Nullable Pointer pointer) {
        target = new End(parameter, pointer, geometry.target());
        return this;
    }

    public Copy from(String parameter, @Nullable Pointer pointer) {
        source = new End(parameter, pointer, geometry.source());
        return this;
    }

    /** Says that the function enqueues the copy on this stream. */
    public Copy on(long streamHandle) {
        stream = streamHandle;
        asynchronous = true;
        return this;
    }

    /** Says that the function fails on a thread without a context, where the runtime's would make one current. */
    public Copy inCallersContext() {
        mayBindContext = false;
        return this;
    }

    /** Returns the function's status. */
    public int run(Call call) {
        if (geometry.source().isEmpty()) {
            return call.copy(Arguments.raw(target.pointer()), Arguments.raw(source.pointer()));
        }
        checkEnds();
        try {
            if (target.backing().isOnHeap() || source.backing().isOnHeap()) {
                refuseCapture();
                return pipelined() ? 0 : mirrored(call);
            }
            int status = call.copy(Arguments.address(target.pointer()), Arguments.address(source.pointer()));
            if (status == 0 && asynchronous && (target.isDirect() || source.isDirect())) {
                outliveOrAwait();
            }
            return status;
        } finally {
            Reference.reachabilityFence(target);
            Reference.reachabilityFence(source);
        }
    }

    private void checkEnds() {
        target.check(function, geometry.allowsHostTarget());
        if (target.pointer() != null) {
            Bounds.checkWritable(function, target.parameter(), target.requirePointer());
        }
        source.check(function, geometry.allowsHostSource());
        Limits.reach(function, target.parameter(), target.shape());
        Limits.reach(function, source.parameter(), source.shape());
    }

    /** Sees to it that a direct buffer is not collected while CUDA may use it. */
    private void outliveOrAwait() {
        if (Streams.isCapturing(stream)) {
            GraphHoldings.holdForCapture(
                    stream, Objects.requireNonNull(HostArguments.buffersOf(target.pointer(), source.pointer())));
        } else {
            awaitPageableEnds();
        }
    }

    /** CUDA has taken a pageable source when it returns. Of a pageable target it promises no such thing. */
    private void awaitPageableEnds() {
        if (target.isPageable()
                || (source.isPageable() && (!geometry.allowsHostSource() || readsPageableMemoryInPlace()))) {
            Streams.await(stream);
        }
    }

    /** A GPU that shares the host's page tables has no need to take a source at once. */
    private static boolean readsPageableMemoryInPlace() {
        return Queries.ask(
                        (driver, answer) -> driver.cuDeviceGetAttribute(
                                answer, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES, 0),
                        0)
                != 0;
    }

    private void refuseCapture() {
        if (asynchronous && Streams.isCapturing(stream)) {
            End onHeap = source.backing().isOnHeap() ? source : target;
            throw new IllegalArgumentException(Arguments.describe(function, onHeap.parameter()) + " points to "
                    + onHeap.backing().description() + ", whose address would outlive the call in the graph that the"
                    + " stream is captured into. Use pinned memory or a direct buffer.");
        }
    }

    private boolean pipelined() {
        boolean upload = source.backing() == Backing.ARRAY;
        End array = upload ? source : target;
        End other = upload ? target : source;
        return array.backing() == Backing.ARRAY
                && other.backing() == Backing.NATIVE
                && other.pointer() != null
                && (upload ? geometry.allowsHostSource() : geometry.allowsHostTarget())
                && StagedCopies.tryCopy(
                        array.region(),
                        upload,
                        Arguments.raw(other.pointer()),
                        other.shape(),
                        new StagedCopies.Manner(stream, asynchronous, mayBindContext));
    }

    private int mirrored(Call call) {
        try (Frame frame = Frame.open()) {
            long from = address(frame, source);
            long to = address(frame, target);
            if (source.backing() == Backing.ARRAY) {
                source.region().mirrorTo(from);
            }
            int status = call.copy(to, from);
            if (status == 0 && asynchronous) {
                awaitPageableEnds();
            }
            if (status == 0 && target.backing() == Backing.ARRAY) {
                target.region().fillFromMirror(to);
            } else if (status == 0 && target.backing() == Backing.TABLE) {
                PointerTables.writeBack(target.requirePointer(), to);
            }
            return status;
        }
    }

    private long address(Frame frame, End end) {
        return switch (end.backing()) {
            case NATIVE, DIRECT_BUFFER -> Arguments.address(end.pointer());
            case ARRAY -> frame.allocate(end.shape().end());
            case TABLE -> PointerTables.build(frame, function, end.parameter(), end.requirePointer());
        };
    }
}
