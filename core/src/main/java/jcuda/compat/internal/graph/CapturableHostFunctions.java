package jcuda.compat.internal.graph;

import java.util.function.IntConsumer;
import jcuda.compat.internal.callback.Callbacks;
import jcuda.compat.internal.stream.StreamQueries;

/** On a stream that is being captured, a host function becomes a node, and may then run any number of times. */
public final class CapturableHostFunctions {
    private CapturableHostFunctions() {}

    public static int enqueue(long stream, IntConsumer action, Callbacks.Enqueuer enqueuer) {
        if (!StreamQueries.isCapturing(stream)) {
            return Callbacks.enqueueHostFunction(stream, action, enqueuer);
        }
        int status = enqueuer.enqueue(Callbacks.keyForNode(action));
        if (status == 0) {
            GraphReferences.captured(stream, NodeReferences.toHostFunction(action));
        }
        return status;
    }
}
