package jcuda.compat.internal.copy;

import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES;

import java.lang.ref.Reference;
import java.util.List;
import jcuda.Pointer;
import jcuda.compat.internal.arguments.ArrayMirror;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.arguments.PointerTables;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.copy.pipeline.CopyOptions;
import jcuda.compat.internal.copy.pipeline.HostCopies;
import jcuda.compat.internal.copy.pipeline.StagedCopies;
import jcuda.compat.internal.graph.CapturableHostFunctions;
import jcuda.compat.internal.graph.GraphReferences;
import jcuda.compat.internal.graph.NodeReferences;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerKind;
import jcuda.compat.internal.stream.StreamLock;
import jcuda.compat.internal.stream.StreamQueries;
import org.jspecify.annotations.Nullable;

/**
 * One call of a CUDA function that copies memory. Both ends are checked, and then one of three things happens:
 *
 * <ul>
 *   <li>With nothing on the Java heap, the function is called as it is.
 *   <li>A plainly valid copy of an array goes to {@link StagedCopies} or {@link HostCopies}, unless it is small.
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

    private final String function;
    private final Geometry geometry;
    private CopyEnd target;
    private CopyEnd source;
    private long stream;
    private boolean asynchronous;
    private boolean mayBindContext = true;
    private boolean untilArrived;

    public Copy(String function, Geometry geometry) {
        this.function = function;
        this.geometry = geometry;
        this.target = new CopyEnd("dst", null, geometry.target());
        this.source = new CopyEnd("src", null, geometry.source());
    }

    public Copy to(String parameter, @Nullable Pointer pointer) {
        target = new CopyEnd(parameter, pointer, geometry.target());
        return this;
    }

    public Copy from(String parameter, @Nullable Pointer pointer) {
        source = new CopyEnd(parameter, pointer, geometry.source());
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

    /** Has a synchronous copy wait until its bytes have arrived, which CUDA does not promise for a device's memory. */
    public Copy untilArrived() {
        untilArrived = true;
        return this;
    }

    /** Returns the function's status. */
    public int run(Call call) {
        if (geometry.source().isEmpty()) {
            return call.copy(PointerArguments.raw(target.pointer()), PointerArguments.raw(source.pointer()));
        }
        target.checkRange(function);
        source.checkRange(function);
        target.checkAddress(function, geometry.allowsHostTarget(), true);
        source.checkAddress(function, geometry.allowsHostSource(), false);
        if (!target.isDirect() && !source.isDirect()) {
            return runChecked(call);
        }
        try {
            return HostArguments.keepingOpen(
                    target.pointer(), () -> HostArguments.keepingOpen(source.pointer(), () -> runChecked(call)));
        } finally {
            Reference.reachabilityFence(target);
            Reference.reachabilityFence(source);
        }
    }

    private int runChecked(Call call) {
        boolean onHeap = target.backing().isOnHeap() || source.backing().isOnHeap();
        boolean direct = target.isDirect() || source.isDirect();
        if (asynchronous && (onHeap || direct) && StreamQueries.isCapturing(stream)) {
            return captured(call);
        }
        if (onHeap) {
            return copiedWithoutMirror() ? 0 : mirrored(call);
        }
        return callOnce(call, PointerArguments.address(target.pointer()), PointerArguments.address(source.pointer()));
    }

    private int callOnce(Call call, long to, long from) {
        boolean awaited = needsAwaiting();
        StreamLock lock = awaited ? StreamLock.exclusive(stream) : StreamLock.shared(stream);
        try {
            int status = call.copy(to, from);
            int arrival = status == 0 && awaited ? StreamQueries.await(stream) : 0;
            // The runtime has the driver's numbers for the errors of earlier work. cuBLAS has not, and never asks.
            return untilArrived && arrival != 0 ? arrival : status;
        } finally {
            lock.release();
        }
    }

    /** CUDA has taken a pageable source when it returns. Of a pageable target it promises that only if synchronous. */
    private boolean needsAwaiting() {
        if (!asynchronous) {
            return untilArrived && !target.backing().isOnHeap();
        }
        return target.isPageable()
                || (source.isPageable() && (!geometry.allowsHostSource() || readsPageableMemoryInPlace()));
    }

    /** A GPU that shares the host's page tables has no need to take a source at once. */
    private static boolean readsPageableMemoryInPlace() {
        return Queries.ask(
                        (driver, answer) -> driver.cuDeviceGetAttribute(
                                answer, CU_DEVICE_ATTRIBUTE_PAGEABLE_MEMORY_ACCESS_USES_HOST_PAGE_TABLES, 0),
                        0)
                != 0;
    }

    /** Adds the copy to the graph that is being captured, which keeps its direct buffers and its arrays' mirrors. */
    private int captured(Call call) {
        for (CopyEnd end : List.of(source, target)) {
            if (end.backing() == PointerKind.TABLE) {
                throw new IllegalArgumentException(
                        PointerArguments.describe(function, end.parameter()) + " points to a table"
                                + " of pointers, whose address would outlive the call in the captured graph.");
            }
        }
        ArrayMirror from = ArrayMirror.of(function, source.parameter(), source.pointer(), source.shape());
        ArrayMirror to = ArrayMirror.of(function, target.parameter(), target.pointer(), target.shape());
        Pointer read = from == null ? source.pointer() : from.pointer();
        Pointer written = to == null ? target.pointer() : to.pointer();
        int status = call.copy(PointerArguments.address(written), PointerArguments.address(read));
        if (status != 0) {
            return status;
        }
        GraphReferences.captured(stream, NodeReferences.NONE.withBuffers(HostArguments.buffersOf(written, read, from)));
        return to == null
                ? 0
                : CapturableHostFunctions.enqueue(
                        stream,
                        ignored -> to.writeArray(),
                        key -> Backend.DRIVER.get().cuLaunchHostFunc(stream, Callbacks.hostFunction(), key));
    }

    private boolean copiedWithoutMirror() {
        boolean upload = source.backing() == PointerKind.ARRAY;
        CopyEnd array = upload ? source : target;
        CopyEnd other = upload ? target : source;
        if (array.backing() != PointerKind.ARRAY
                || !(upload ? geometry.allowsHostSource() : geometry.allowsHostTarget())) {
            return false;
        }
        CopyOptions options = new CopyOptions(stream, asynchronous, untilArrived, mayBindContext);
        long address = PointerArguments.address(other.pointer());
        boolean mayBeOnHost = geometry.allowsHostSource() && geometry.allowsHostTarget() && geometry.corner() == null;
        return switch (other.backing()) {
            case TABLE -> false;
            case ARRAY -> mayBeOnHost && HostCopies.tryCopy(source.region(), target.region(), options);
            case DIRECT_BUFFER ->
                mayBeOnHost && HostCopies.tryCopy(array.region(), upload, address, other.shape(), options);
            case NATIVE ->
                (mayBeOnHost && HostCopies.tryCopy(array.region(), upload, address, other.shape(), options))
                        || StagedCopies.tryCopy(
                                array.region(),
                                upload,
                                new StagedCopies.OtherEnd(address, geometry.corner(), other.shape()),
                                options);
        };
    }

    private int mirrored(Call call) {
        try (Frame frame = Frame.open()) {
            long from = address(frame, source);
            long to = address(frame, target);
            if (source.backing() == PointerKind.ARRAY) {
                source.region().mirrorTo(from);
            }
            int status = callOnce(call, to, from);
            if (status == 0 && target.backing() == PointerKind.ARRAY) {
                target.region().fillFromMirror(to);
            } else if (status == 0 && target.backing() == PointerKind.TABLE) {
                PointerTables.writeBack(
                        target.requirePointer(), to, target.shape().end());
            }
            return status;
        }
    }

    private long address(Frame frame, CopyEnd end) {
        return switch (end.backing()) {
            case NATIVE, DIRECT_BUFFER -> PointerArguments.address(end.pointer());
            case ARRAY -> frame.allocate(end.shape().end());
            case TABLE ->
                PointerTables.build(
                        frame,
                        function,
                        end.parameter(),
                        end.requirePointer(),
                        end.shape().end());
        };
    }
}
