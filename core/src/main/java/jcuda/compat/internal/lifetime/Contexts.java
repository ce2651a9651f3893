package jcuda.compat.internal.lifetime;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.BiPredicate;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.stream.StreamLock;
import org.jspecify.annotations.Nullable;

/**
 * The contexts that own something. The key is CUDA's ID, since a primary context keeps its handle through a reset.
 * A driver before CUDA 12 has no such IDs, and its contexts own nothing here.
 *
 * <p>CUDA frees any other context when it ends, and would read that memory if it were asked about the handle. One that
 * we did not see made is taken to be primary.
 */
public final class Contexts {
    private static final long NONE = -1;
    private static final Map<Long, NativeObject> BY_ID = new ConcurrentHashMap<>();

    private static final List<Runnable> LISTENERS = new CopyOnWriteArrayList<>();

    private Contexts() {}

    public static void afterEachEnd(Runnable listener) {
        LISTENERS.add(listener);
    }

    /** The calling thread's context, or null if it has none. */
    public static @Nullable NativeObject current() {
        // NULL stands for the current one, which saves each new object a call.
        NativeObject known = BY_ID.get(idOf(0));
        return known != null ? known : of(ask((driver, context) -> driver.cuCtxGetCurrent(context)));
    }

    /** Whether more than one owns something. */
    public static boolean areSeveral() {
        return BY_ID.size() > 1;
    }

    /** Records one that is not primary, and whose handle therefore ends with it. */
    public static @Nullable NativeObject created(long handle) {
        long id = idOf(handle);
        if (id == NONE) {
            return null;
        }
        NativeObject context = ObjectKind.CONTEXT.create(handle, null);
        BY_ID.put(id, context);
        return counted(context);
    }

    /** To be called after a context has been destroyed. */
    public static void destroyed(long handle) {
        end((id, context) -> context.value() == handle);
    }

    /** To be called after a reference to the current context has been dropped. The last one takes it off the stack. */
    public static void detached(long handle) {
        if (!isCurrentAndAlive(handle)) {
            destroyed(handle);
        }
    }

    /** To be called after a function that may have ended a primary context. Only CUDA counts the references to one. */
    public static void reviewPrimaries() {
        end((id, context) -> ObjectKind.CONTEXT.findLive(context.value()) != context && idOf(context.value()) != id);
    }

    /** Only a context that is current is safe to ask about, since CUDA keeps it allocated for that long. */
    static boolean isCurrentAndAlive(long handle) {
        return ask((driver, context) -> driver.cuCtxGetCurrent(context)) == handle && idOf(handle) != NONE;
    }

    public static @Nullable NativeObject ofStream(long stream) {
        return of(ask((driver, context) -> driver.cuStreamGetCtx(stream, context)));
    }

    private static @Nullable NativeObject of(long handle) {
        long id = handle == NONE || handle == 0 ? NONE : idOf(handle);
        if (id == NONE) {
            return null;
        }
        NativeObject known = BY_ID.get(id);
        return known != null
                ? known
                : counted(BY_ID.computeIfAbsent(id, absent -> new NativeObject(ObjectKind.CONTEXT, handle, null)));
    }

    private static NativeObject counted(NativeObject context) {
        if (areSeveral()) {
            StreamLock.tellContextsApart();
        }
        return context;
    }

    private static void end(BiPredicate<Long, NativeObject> isGone) {
        BY_ID.forEach((id, context) -> {
            if (!context.hasEnded() && isGone.test(id, context)) {
                context.destroy();
            }
        });
        if (BY_ID.values().removeIf(NativeObject::hasEnded)) {
            ObjectKind.sweepAll();
            FreedBuffers.review();
            LISTENERS.forEach(Runnable::run);
        }
    }

    private static long idOf(long handle) {
        return ask((driver, id) -> driver.cuCtxGetId(handle, id));
    }

    private static long ask(DriverCalls.Query query) {
        return Queries.ask(query, NONE);
    }
}
