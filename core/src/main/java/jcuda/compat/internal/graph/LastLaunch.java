package jcuda.compat.internal.graph;

import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.lifetime.Attachment;
import jcuda.compat.internal.lifetime.Contexts;
import jcuda.compat.internal.lifetime.NativeObject;
import org.jspecify.annotations.Nullable;

/**
 * The event behind an executable's latest launch. A host function could tell of its end too, but would hold the stream
 * up for ten times as long as a small launch takes.
 *
 * <p>Only a thread that is using a context asks about its events, since the context could end under any other.
 */
public final class LastLaunch {
    /** A launch that may still be using what its executable has given up. */
    private static final class Unfinished {
        final long event;
        final List<NodeReferences> kept = new ArrayList<>();

        Unfinished(long event) {
            this.event = event;
        }
    }

    private record RunningLaunches(List<Unfinished> launches) {}

    private static final Attachment<RunningLaunches> RUNNING = new Attachment<>(RunningLaunches.class);

    private long event;
    private @Nullable NativeObject context;
    private boolean untraceable;

    /** The latest launch once its event has gone to its context's list, which drops it when it has run. */
    private WeakReference<Unfinished> handedOver = new WeakReference<>(null);

    LastLaunch() {}

    /** Lets go of what was kept for launches in the calling thread's context that have run by now. */
    public static void review() {
        NativeObject current = Contexts.current();
        if (current != null) {
            review(current);
        }
    }

    /** To be called right after a launch. */
    synchronized void mark(long stream) {
        // An event is refused by the stream of another context.
        if (!record(stream)) {
            handOver(NodeReferences.NONE);
            context = Contexts.ofStream(stream);
            event = context == null ? 0 : createEvent(context);
            untraceable = !record(stream);
        }
    }

    /** Keeps Java's objects until the launch has run and a review has seen that, or until its context ends. */
    synchronized void keepUntilDone(NodeReferences references) {
        if (untraceable) {
            GraphReferences.keepForGood(references);
        }
        Unfinished launch = handedOver.get();
        if (event != 0) {
            handOver(references);
        } else if (launch != null) {
            launch.kept.add(references);
        }
    }

    private void handOver(NodeReferences references) {
        if (event != 0 && context != null && !context.hasEnded()) {
            Unfinished launch = new Unfinished(event);
            launch.kept.add(references);
            handedOver = new WeakReference<>(launch);
            enlist(context, launch);
        }
        event = 0;
    }

    private boolean record(long stream) {
        return event != 0
                && context != null
                && !context.hasEnded()
                && Backend.DRIVER.get().cuEventRecord(event, stream) == 0;
    }

    private static long createEvent(NativeObject context) {
        DriverCalls.Query create = (driver, slot) -> driver.cuEventCreate(slot, CU_EVENT_DISABLE_TIMING);
        return within(context, () -> Queries.ask(create, 0), 0L);
    }

    private static synchronized void enlist(NativeObject context, Unfinished launch) {
        RunningLaunches running =
                Objects.requireNonNullElseGet(context.get(RUNNING), () -> new RunningLaunches(new ArrayList<>()));
        running.launches().add(launch);
        context.set(RUNNING, running);
        // At each doubling, so that a program which runs far ahead of the GPU does not pay for the whole list each
        // time.
        if (Integer.bitCount(running.launches().size()) == 1) {
            review(context);
        }
    }

    private static synchronized void review(NativeObject context) {
        RunningLaunches running = context.get(RUNNING);
        if (running != null && !running.launches().isEmpty()) {
            within(context, () -> running.launches().removeIf(launch -> destroyIfDone(launch.event)), false);
        }
    }

    private static boolean destroyIfDone(long event) {
        DriverApi driver = Backend.DRIVER.get();
        return driver.cuEventQuery(event) == 0 && driver.cuEventDestroy_v2(event) == 0;
    }

    /** The calls must not block, or a virtual thread could lose its carrier and the context with it. */
    private static <T> T within(NativeObject context, Supplier<T> calls, T otherwise) {
        DriverApi driver = Backend.DRIVER.get();
        if (driver.cuCtxPushCurrent_v2(context.value()) != 0) {
            return otherwise;
        }
        try {
            return DriverCalls.besideCaptures(driver, calls);
        } finally {
            driver.cuCtxPopCurrent_v2(0);
        }
    }
}
