package jcuda.compat.internal.debug;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.LastExplanation;
import org.jspecify.annotations.Nullable;

/** In debug mode, waits for each launch, so that a fault shows in the launch that caused it and names its kernel. */
final class SynchronousLaunches {
    private static final int NO_STREAM = -1;
    /** The place of the stream among the arguments of each function that launches. The first is what it launches. */
    private static final Map<String, Integer> LAUNCHES = Map.of(
            "cuLaunchKernel", 8,
            "cuLaunchCooperativeKernel", 8,
            "cuLaunchGridAsync", 3,
            "cuLaunchGrid", NO_STREAM,
            "cuLaunch", NO_STREAM,
            "cuGraphLaunch", 1);

    private record Fault(int status, String culprit) {}

    private static final Map<Object, String> KERNEL_NAMES = new ConcurrentHashMap<>();
    private static volatile @Nullable Fault lastFault;

    private SynchronousLaunches() {}

    /** Returns the status that the caller is to see. */
    static int afterCall(String function, List<Object> arguments, int status, Supplier<@Nullable DriverApi> driver) {
        Fault earlier = lastFault;
        Integer streamAt = LAUNCHES.get(function);
        if (status != 0) {
            if (earlier != null && earlier.status() == status) {
                explain("this is the earlier fault of " + earlier.culprit());
            }
        } else if (function.equals("cuModuleGetFunction")) {
            KERNEL_NAMES.put(memory().getLong((long) arguments.get(0)), memory().getString((long) arguments.get(2)));
        } else if (streamAt != null) {
            long stream = streamAt == NO_STREAM ? 0 : (long) arguments.get(streamAt);
            int outcome = await(Objects.requireNonNull(driver.get()), stream);
            if (outcome != 0) {
                String culprit = function.equals("cuGraphLaunch")
                        ? "a node of the graph"
                        : "the kernel " + KERNEL_NAMES.getOrDefault(arguments.get(0), "of unknown name");
                lastFault = new Fault(outcome, culprit);
                explain("the fault is in " + culprit);
            }
            return outcome;
        }
        return status;
    }

    /** A back end may know more, such as the thread and the line. */
    private static void explain(String culprit) {
        String known = LastExplanation.take();
        LastExplanation.leave(known == null ? culprit : culprit + ": " + known);
    }

    /** A launch that is being captured does not run. */
    private static int await(DriverApi driver, long stream) {
        return DriverCalls.isCapturing(driver, stream)
                ? 0
                : DriverCalls.besideCaptures(driver, () -> driver.cuStreamSynchronize(stream));
    }
}
