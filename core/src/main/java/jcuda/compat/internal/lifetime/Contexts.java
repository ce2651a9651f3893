package jcuda.compat.internal.lifetime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.internal.backend.Queries;
import org.jspecify.annotations.Nullable;

/**
 * The contexts that own something. They go by CUDA's number, since a primary context keeps its handle through a reset.
 * A driver before CUDA 12 has no such numbers, and its contexts own nothing here.
 */
public final class Contexts {
    public static final String KIND = "context";

    private static final long NONE = -1;
    private static final Map<Long, Referent> BY_ID = new ConcurrentHashMap<>();

    private Contexts() {}

    /** The calling thread's context, or null if it has none. */
    public static @Nullable Referent current() {
        return of(ask((driver, context) -> driver.cuCtxGetCurrent(context)));
    }

    /** Records one that is not primary, and whose handle therefore ends with it. */
    public static @Nullable Referent created(long handle) {
        long id = idOf(handle);
        if (id == NONE) {
            return null;
        }
        Referent context = Referents.create(KIND, handle, null);
        BY_ID.put(id, context);
        return context;
    }

    /** Whether it belongs to a context directly. */
    public static boolean isOwnerOf(Referent referent) {
        return referent.owner() != null && referent.owner().kind().equals(KIND);
    }

    /** To be called after a function that may have ended a context. Only CUDA counts the references to one. */
    public static void review() {
        if (BY_ID.entrySet().removeIf(entry -> destroyIfGone(entry.getKey(), entry.getValue()))) {
            Referents.forgetEnded();
            Callbacks.forgetStranded();
        }
    }

    static @Nullable Referent ofStream(long stream) {
        return of(ask((driver, context) -> driver.cuStreamGetCtx(stream, context)));
    }

    private static @Nullable Referent of(long handle) {
        long id = handle == NONE || handle == 0 ? NONE : idOf(handle);
        return id == NONE ? null : BY_ID.computeIfAbsent(id, absent -> new Referent(KIND, handle, null));
    }

    private static boolean destroyIfGone(long id, Referent context) {
        if (idOf(context.value()) != id) {
            Referents.destroy(context);
        }
        return context.hasEnded();
    }

    private static long idOf(long handle) {
        return ask((driver, id) -> driver.cuCtxGetId(handle, id));
    }

    private static long ask(Queries.Query query) {
        return Queries.ask(query, NONE);
    }
}
