package jcuda.compat.internal.staging;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;

import java.util.function.BooleanSupplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;

/** What the marshalling needs to know and do about streams. None of it touches the runtime's last error. */
public final class Streams {
    private static final long LEGACY_STREAM = 1;

    private Streams() {}

    /** Whether the stream's work is being recorded into a graph instead of run. */
    public static boolean isCapturing(long stream) {
        DriverApi driver = stream == 0 || stream == LEGACY_STREAM ? null : Backend.DRIVER.getIfAvailable();
        if (driver == null) {
            return false;
        }
        try (Frame frame = Frame.open()) {
            long captureStatus = frame.slot();
            return driver.cuStreamIsCapturing(stream, captureStatus) == 0 && memory().getInt(captureStatus) != 0;
        }
    }

    /** The graph that the stream's work is being recorded into, or 0 if there is none or the driver cannot tell. */
    public static long captureGraph(long stream) {
        try (Frame frame = Frame.open()) {
            long graph = frame.slot();
            Backend.DRIVER.get().cuStreamGetCaptureInfo_v2(stream, frame.slot(), 0, graph, 0, 0);
            return memory().getLong(graph);
        }
    }

    /** Waits for the stream. An error of its work is sticky, so the caller's next CUDA call reports it. */
    public static void await(long stream) {
        DriverApi driver = Backend.DRIVER.getIfAvailable();
        if (driver != null) {
            besideCaptures(driver, () -> driver.cuStreamSynchronize(stream) == 0);
        }
    }

    /** Runs calls that the user did not ask for, and that would otherwise invalidate the capture of another stream. */
    static boolean besideCaptures(DriverApi driver, BooleanSupplier calls) {
        try (Frame frame = Frame.open()) {
            long mode = frame.slot();
            memory().putInt(mode, CU_STREAM_CAPTURE_MODE_RELAXED);
            boolean exchanged = driver.cuThreadExchangeStreamCaptureMode(mode) == 0;
            try {
                return calls.getAsBoolean();
            } finally {
                if (exchanged) {
                    driver.cuThreadExchangeStreamCaptureMode(mode);
                }
            }
        }
    }
}
