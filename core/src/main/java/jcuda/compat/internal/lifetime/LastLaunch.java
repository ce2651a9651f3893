package jcuda.compat.internal.lifetime;

import static jcuda.driver.CUevent_flags.CU_EVENT_DISABLE_TIMING;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.backend.Streams;
import org.jspecify.annotations.Nullable;

/**
 * The event behind an executable's latest launch. A host function could tell of its end too, but would hold the stream
 * up for ten times as long as a small launch takes.
 *
 * <p>Only a thread that is using a context asks about its events, since the context could end under any other.
 */
public final class LastLaunch {
    private record Unfinished(long event, @Nullable Object held) {}

    /** The note of a context. */
    private record Backlog(List<Unfinished> launches) {}

    /** Its owner is its context. */
    private @Nullable Referent event;

    private boolean untraceable;

    LastLaunch() {}

    /** Lets go of what was held for launches in the calling thread's context that have run by now. */
    public static void review() {
        Referent context = Contexts.current();
        if (context != null) {
            review(context);
        }
    }

    /** To be called right after a launch. */
    synchronized void mark(long stream) {
        // An event is refused by the stream of another context.
        if (!record(stream)) {
            giveUpEvent(null);
            event = createIn(Contexts.ofStream(stream));
            untraceable = !record(stream);
        }
    }

    /** Keeps the object until the launch has run and a review has seen that, or until its context ends. */
    synchronized void holdUntilDone(Object held) {
        if (untraceable) {
            GraphHoldings.holdForGood(held);
        }
        giveUpEvent(held);
    }

    private void giveUpEvent(@Nullable Object held) {
        if (event != null && event.owner() != null && !event.hasEnded()) {
            enlist(event.owner(), new Unfinished(event.value(), held));
        }
        event = null;
    }

    private boolean record(long stream) {
        return event != null && !event.hasEnded() && Backend.DRIVER.get().cuEventRecord(event.value(), stream) == 0;
    }

    private static @Nullable Referent createIn(@Nullable Referent context) {
        Queries.Query create = (driver, slot) -> driver.cuEventCreate(slot, CU_EVENT_DISABLE_TIMING);
        long handle = context == null ? 0 : within(context, () -> Queries.ask(create, 0), 0L);
        return handle == 0 ? null : new Referent("event", handle, context);
    }

    private static synchronized void enlist(Referent context, Unfinished launch) {
        Backlog backlog = context.note() instanceof Backlog known ? known : new Backlog(new ArrayList<>());
        backlog.launches().add(launch);
        context.note(backlog);
        review(context);
    }

    private static synchronized void review(Referent context) {
        if (context.note() instanceof Backlog backlog && !backlog.launches().isEmpty()) {
            within(context, () -> backlog.launches().removeIf(launch -> destroyIfDone(launch.event())), false);
        }
    }

    private static boolean destroyIfDone(long event) {
        DriverApi driver = Backend.DRIVER.get();
        return driver.cuEventQuery(event) == 0 && driver.cuEventDestroy_v2(event) == 0;
    }

    /** The calls must not block, or a virtual thread could lose its carrier and the context with it. */
    private static <T> T within(Referent context, Supplier<T> calls, T otherwise) {
        DriverApi driver = Backend.DRIVER.get();
        if (driver.cuCtxPushCurrent_v2(context.value()) != 0) {
            return otherwise;
        }
        try {
            return Streams.besideCaptures(driver, calls);
        } finally {
            driver.cuCtxPopCurrent_v2(0);
        }
    }
}
