package jcuda.compat.internal.marshal;

import java.lang.ref.Reference;
import java.util.Objects;
import jcuda.Pointer;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.staging.ArrayRegion;
import jcuda.compat.internal.staging.Shape;
import jcuda.compat.internal.staging.StagedCopies;
import jcuda.compat.internal.staging.Streams;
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
        this.target = new End("", null, geometry.target());
        this.source = new End("", null, geometry.source());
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
        checkBounds();
        try {
            if (!target.backing().isOnHeap() && !source.backing().isOnHeap()) {
                return call.copy(Arguments.address(target.pointer()), Arguments.address(source.pointer()));
            }
            refuseCapture();
            return pipelined() ? 0 : mirrored(call);
        } finally {
            Reference.reachabilityFence(target);
            Reference.reachabilityFence(source);
        }
    }

    private void checkBounds() {
        if (target.pointer() != null) {
            Bounds.check(
                    function,
                    target.parameter(),
                    target.requirePointer(),
                    target.shape().end());
            Bounds.checkWritable(function, target.parameter(), target.requirePointer());
        }
        if (source.pointer() != null) {
            Bounds.check(
                    function,
                    source.parameter(),
                    source.requirePointer(),
                    source.shape().end());
        }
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
            // CUDA is done with a pageable source when it returns. Of a pageable target it promises no such thing.
            if (status == 0 && asynchronous && (target.backing().isOnHeap() || !geometry.allowsHostSource())) {
                Streams.await(stream);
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
