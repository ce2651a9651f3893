package jcuda.compat.internal.facade;

import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.stream.StreamQueries;
import org.jspecify.annotations.Nullable;

/** One piece of work on its way into a stream. */
public final class Submission {
    private final Frame frame;
    private final StreamHandle stream;
    private final @Nullable Capture capture = Capture.current();

    Submission(Frame frame, StreamHandle stream) {
        this.frame = frame;
        this.stream = stream;
        if (capture != null && !StreamQueries.isCapturing(stream.value())) {
            throw new IllegalStateException("This work is not for the stream that is being captured, so it would run"
                    + " now and be missing from the graph. Give it that stream, or do it before the capture.");
        }
    }

    public Frame frame() {
        return frame;
    }

    public long stream() {
        return stream.value();
    }

    /** Declares a resource that the work needs, and throws if that is closed. */
    public void use(Resource resource) {
        resource.use(frame);
        declare(resource);
    }

    /** The same for one that the frame keeps already. */
    void declare(Resource resource) {
        StreamOrder order = resource.order();
        if (capture != null) {
            capture.add(resource.whole());
        } else if (order != null) {
            order.beforeUseOn(stream, frame);
        }
    }

    /** For work whose end the host must learn of. */
    public void requireNotCaptured(String what) {
        if (capture != null) {
            throw new IllegalStateException(what + " cannot be part of a graph");
        }
    }
}
