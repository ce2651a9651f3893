package jcuda.compat.internal.backend;

import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;

import java.util.function.Supplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.link.Frame;

/** What we need to know and do about the caller's streams. None of it touches the runtime's last error. */
public final class Streams {
    private static final long LEGACY_STREAM = 1;

    private Streams() {}

    /** Whether the stream's work is being recorded into a graph instead of run. */
    public static boolean isCapturing(long stream) {
        return stream != 0
                && stream != LEGACY_STREAM
                && Queries.ask((driver, status) -> driver.cuStreamIsCapturing(stream, status), 0) != 0;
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
        return driver == null ? 0 : besideCaptures(driver, () -> driver.cuStreamSynchronize(stream));
    }

    /** Runs calls that the user did not ask for, and that would otherwise invalidate the capture of another stream. */
    public static <T> T besideCaptures(DriverApi driver, Supplier<T> calls) {
        try (Frame frame = Frame.open()) {
            long mode = frame.slot(CU_STREAM_CAPTURE_MODE_RELAXED);
            boolean exchanged = driver.cuThreadExchangeStreamCaptureMode(mode) == 0;
            try {
                return calls.get();
            } finally {
                if (exchanged) {
                    driver.cuThreadExchangeStreamCaptureMode(mode);
                }
            }
        }
    }
}
