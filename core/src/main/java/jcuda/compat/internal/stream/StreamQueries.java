package jcuda.compat.internal.stream;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.link.Frame;

/** What we need to know and do about the caller's streams. None of it touches the runtime's last error. */
public final class StreamQueries {
    private StreamQueries() {}

    /** Whether the stream's work is being recorded into a graph instead of run. */
    public static boolean isCapturing(long stream) {
        return DriverCalls.isCapturing(Backend.DRIVER.getIfAvailable(), stream);
    }

    /** The graph that the stream's work is being recorded into, or 0 if there is none or the driver cannot tell. */
    public static long captureGraph(long stream) {
        try (Frame frame = Frame.open()) {
            return Queries.ask(
                    (driver, graph) -> driver.cuStreamGetCaptureInfo_v2(stream, frame.slot(), 0, graph, 0, 0), 0);
        }
    }

    /** Waits for the stream, and returns the status. An error of its work is sticky, so the next call has it too. */
    public static int await(long stream) {
        DriverApi driver = Backend.DRIVER.getIfAvailable();
        return driver == null ? 0 : DriverCalls.besideCaptures(driver, () -> driver.cuStreamSynchronize(stream));
    }
}
