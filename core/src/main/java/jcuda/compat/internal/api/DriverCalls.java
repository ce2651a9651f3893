package jcuda.compat.internal.api;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;

import java.util.function.Supplier;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/** Makes calls that the program did not ask for, so that they leave no trace in its own. */
public final class DriverCalls {
    private static final long LEGACY_STREAM = 1;

    /** Calls a function that writes one number or handle to the address. */
    @FunctionalInterface
    public interface Query {
        int ask(DriverApi driver, long answer);
    }

    private DriverCalls() {}

    /** Returns the answer, in which a 32-bit number is unsigned, or the fallback if there is none. */
    public static long ask(@Nullable DriverApi driver, Query query, long fallback) {
        if (driver == null) {
            return fallback;
        }
        try (Frame frame = Frame.open()) {
            long answer = frame.slot();
            if (query.ask(driver, answer) == 0) {
                return memory().getLong(answer);
            }
            LastExplanation.take();
            return fallback;
        }
    }

    /** Whether the stream's work is being recorded into a graph instead of run. The default stream's never is. */
    public static boolean isCapturing(@Nullable DriverApi driver, long stream) {
        return stream != 0
                && stream != LEGACY_STREAM
                && ask(driver, (api, status) -> api.cuStreamIsCapturing(stream, status), 0) != 0;
    }

    /** Runs calls that would otherwise invalidate the capture of another stream. */
    public static <T> T besideCaptures(DriverApi driver, Supplier<T> calls) {
        try (Frame frame = Frame.open()) {
            long mode = frame.slot(CU_STREAM_CAPTURE_MODE_RELAXED);
            boolean exchanged = driver.cuThreadExchangeStreamCaptureMode(mode) == 0;
            try {
                return calls.get();
            } finally {
                if (exchanged) {
                    String explanation = LastExplanation.take();
                    driver.cuThreadExchangeStreamCaptureMode(mode);
                    if (explanation != null) {
                        LastExplanation.leave(explanation);
                    }
                }
            }
        }
    }
}
