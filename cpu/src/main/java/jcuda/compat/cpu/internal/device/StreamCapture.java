package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiPredicate;
import java.util.function.Predicate;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import org.jspecify.annotations.Nullable;

/**
 * The recording of a graph from a stream, and from those that have joined it by waiting for its events. The static
 * methods hold CUDA's rules of what may be done meanwhile. A call that breaks one invalidates the capture.
 */
public final class StreamCapture {
    /** It is nearly always empty, and can then be read without a lock. */
    private static final Map<CpuStream, StreamCapture> BY_STREAM = new ConcurrentHashMap<>();

    /** Guards all captures, since a call can concern several. */
    private static final Object LOCK = new Object();

    /** Where an event was recorded: behind these nodes. */
    record Position(StreamCapture capture, Set<GraphNode> nodes) {
        /** Makes the stream's later work follow the nodes, and so a part of the capture. */
        void join(CpuStream stream) {
            synchronized (LOCK) {
                StreamCapture own = of(stream);
                if (capture.hasEnded()) {
                    throw invalidating(stream, refusalOfQuery());
                } else if (stream.isLegacy()) {
                    throw capture.invalidate(Status.CAPTURE_IMPLICIT, "the legacy stream cannot join a capture");
                } else if (own != null && own != capture) {
                    StatusException merge = own.invalidate(Status.CAPTURE_MERGE, "the event is of another capture");
                    throw capture.invalidate(merge.status(), merge.explanation());
                }
                capture.requireValid();
                BY_STREAM.put(stream, capture);
                capture.lastNodesOf(stream).addAll(nodes);
            }
        }

        StatusException refusalOfQuery() {
            synchronized (LOCK) {
                return capture.hasEnded()
                        ? Status.INVALID_VALUE.because("the event was last recorded in a capture, which has ended")
                        : capture.invalidate(Status.CAPTURED_EVENT, "an event of a capture stands for no real work");
            }
        }
    }

    private final long id = HandleTable.next();
    private final CpuGraph graph = new CpuGraph(false);
    private final ThreadState thread = ThreadState.current();
    private final Map<CpuStream, Set<GraphNode>> lastNodes = new HashMap<>();
    private final CpuStream origin;
    private final int mode;
    private volatile @Nullable String whyInvalid;

    private StreamCapture(CpuStream origin, int mode) {
        this.origin = origin;
        this.mode = mode;
    }

    public static void begin(CpuStream stream, int mode) {
        synchronized (LOCK) {
            if (stream.isLegacy()) {
                throw Status.CAPTURE_UNSUPPORTED.because("the legacy stream cannot be captured");
            } else if (of(stream) != null) {
                throw Status.ILLEGAL_STATE.because("the stream is being captured already");
            }
            BY_STREAM.put(stream, new StreamCapture(stream, mode));
        }
    }

    public static CpuGraph end(CpuStream stream) {
        synchronized (LOCK) {
            StreamCapture capture = requireCapturing(stream);
            if (stream != capture.origin) {
                throw capture.invalidate(Status.CAPTURE_UNMATCHED, "a capture must end on the stream that began it");
            }
            BY_STREAM.values().removeIf(each -> each == capture);
            try {
                capture.requireEndable();
                return capture.graph;
            } catch (StatusException failure) {
                capture.graph.destroy();
                throw failure;
            }
        }
    }

    /** Null if the stream is not being captured. */
    public static @Nullable StreamCapture of(CpuStream stream) {
        return BY_STREAM.get(stream);
    }

    /** Ends the captures that these streams began, and takes them out of those that they have joined. */
    public static void abandon(Predicate<CpuStream> destroyed) {
        synchronized (LOCK) {
            for (StreamCapture capture : Set.copyOf(BY_STREAM.values())) {
                if (destroyed.test(capture.origin)) {
                    BY_STREAM.values().removeIf(each -> each == capture);
                    capture.graph.destroy();
                }
            }
            BY_STREAM.keySet().removeIf(destroyed);
        }
    }

    /** For a failure that also invalidates the stream's capture, if it has one. Returns the failure. */
    public static StatusException invalidating(CpuStream stream, StatusException failure) {
        StreamCapture capture = of(stream);
        return capture == null ? failure : capture.invalidate(failure.status(), failure.explanation());
    }

    /** Whether it is the legacy stream, and would have to wait for a blocking stream that is being captured. */
    public static boolean isBlockedByCapture(CpuStream stream) {
        return stream.isLegacy() && BY_STREAM.keySet().stream().anyMatch(other -> blocks(other, stream));
    }

    /** For a call that waits for the stream's work, or asks about it. */
    public static void refuseWaitFor(CpuStream stream) {
        refuse(stream, "the call waits for its stream, or asks about its work, while that is being captured");
    }

    /** For what no node can stand for. */
    public static void refuse(CpuStream stream, String why) {
        StreamCapture capture = recording(stream);
        if (capture != null) {
            throw capture.invalidate(Status.CAPTURE_UNSUPPORTED, why);
        }
    }

    public static void refuseWaitFor(CpuContext context) {
        invalidateAll(
                (stream, capture) -> stream.context() == context,
                Status.CAPTURE_UNSUPPORTED,
                "the call waits for a context in which a stream is being captured");
    }

    /** For a call that a graph would not repeat, such as an allocation. The modes say whether it may be made. */
    public static void refuseUnsafeCall() {
        invalidateAll(
                (stream, capture) -> capture.forbidsUnsafeCalls(ThreadState.current()),
                Status.CAPTURE_UNSUPPORTED,
                "the call is not safe beside a capture, and needs CU_STREAM_CAPTURE_MODE_RELAXED");
    }

    /** Returns the capture that takes the stream's new work, or null if that is to run. */
    public static @Nullable StreamCapture recording(CpuStream stream) {
        if (stream.isLegacy()) {
            invalidateAll(
                    (other, capture) -> blocks(other, stream),
                    Status.CAPTURE_IMPLICIT,
                    "the legacy stream waits for blocking streams, and one of them is being captured");
        }
        StreamCapture capture = of(stream);
        if (capture != null) {
            capture.requireValid();
        }
        return capture;
    }

    public long id() {
        return id;
    }

    public CpuGraph graph() {
        return graph;
    }

    public boolean isValid() {
        return whyInvalid == null;
    }

    /** Makes the command a node, if the stream is being captured. */
    static boolean takes(CpuStream stream, Command command) {
        StreamCapture capture = recording(stream);
        if (capture != null) {
            synchronized (LOCK) {
                Set<GraphNode> last = capture.lastNodesOf(stream);
                GraphNode node = capture.graph.add(command, last);
                last.clear();
                last.add(node);
            }
        }
        return capture != null;
    }

    static @Nullable Position positionOf(CpuStream stream) {
        StreamCapture capture = recording(stream);
        if (capture == null) {
            return null;
        }
        synchronized (LOCK) {
            return new Position(capture, new LinkedHashSet<>(capture.lastNodesOf(stream)));
        }
    }

    static StreamCapture requireCapturing(CpuStream stream) {
        StreamCapture capture = of(stream);
        if (capture == null) {
            throw Status.ILLEGAL_STATE.because("the stream is not being captured");
        }
        return capture;
    }

    static void refuseOutsideEvent(CpuStream stream) {
        StreamCapture capture = recording(stream);
        if (capture != null) {
            throw capture.invalidate(Status.CAPTURE_ISOLATION, "a capture waits for an event from outside it");
        }
    }

    private static boolean blocks(CpuStream captured, CpuStream legacy) {
        return captured.context() == legacy.context() && captured.isBlocking();
    }

    private static void invalidateAll(BiPredicate<CpuStream, StreamCapture> concerned, Status status, String why) {
        StatusException refusal = null;
        for (Map.Entry<CpuStream, StreamCapture> each : BY_STREAM.entrySet()) {
            if (concerned.test(each.getKey(), each.getValue())) {
                refusal = each.getValue().invalidate(status, why);
            }
        }
        if (refusal != null) {
            throw refusal;
        }
    }

    private boolean forbidsUnsafeCalls(ThreadState caller) {
        return caller == thread
                ? caller.captureMode() != CU_STREAM_CAPTURE_MODE_RELAXED && mode != CU_STREAM_CAPTURE_MODE_RELAXED
                : caller.captureMode() == CU_STREAM_CAPTURE_MODE_GLOBAL && mode == CU_STREAM_CAPTURE_MODE_GLOBAL;
    }

    private Set<GraphNode> lastNodesOf(CpuStream stream) {
        return lastNodes.computeIfAbsent(stream, absent -> new LinkedHashSet<>());
    }

    private boolean hasEnded() {
        return of(origin) != this;
    }

    private StatusException invalidate(Status status, String why) {
        synchronized (LOCK) {
            whyInvalid = Objects.requireNonNullElse(whyInvalid, why);
        }
        return status.because(why);
    }

    private void requireValid() {
        if (whyInvalid != null) {
            throw Status.CAPTURE_INVALIDATED.because("an earlier call has invalidated the capture: " + whyInvalid);
        }
    }

    private void requireEndable() {
        if (mode != CU_STREAM_CAPTURE_MODE_RELAXED && thread != ThreadState.current()) {
            throw Status.CAPTURE_WRONG_THREAD.because("only a relaxed capture can end on another thread");
        }
        requireValid();
        Set<GraphNode> joined = lastNodesOf(origin);
        if (graph.nodes().stream().anyMatch(node -> node.dependents().isEmpty() && !joined.contains(node))) {
            throw Status.CAPTURE_UNJOINED.because("the stream has not waited for all work of those that joined it");
        }
    }
}
