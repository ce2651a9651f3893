package jcuda.compat.cpu.internal.device;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import jcuda.compat.cpu.internal.dispatch.Status;
import org.jspecify.annotations.Nullable;

/** The objects of one kind by their handles. No handle is given twice, so a stale one is always noticed. */
public final class HandleTable<T> {
    /** Above the small numbers that stand for the default streams, and aligned like a pointer. */
    private static final AtomicLong NEXT = new AtomicLong(1 << 20);

    private final String kind;
    private final Status ifUnknown;
    private final Map<Long, T> objects = new ConcurrentHashMap<>();

    public HandleTable(String kind, Status ifUnknown) {
        this.kind = kind;
        this.ifUnknown = ifUnknown;
    }

    public static long next() {
        return NEXT.getAndAdd(Long.BYTES);
    }

    public long add(T object) {
        long handle = next();
        objects.put(handle, object);
        return handle;
    }

    public T get(long handle) {
        return known(handle, objects.get(handle));
    }

    public T remove(long handle) {
        return known(handle, objects.remove(handle));
    }

    public void removeIf(Predicate<T> ended) {
        objects.values().removeIf(ended);
    }

    private T known(long handle, @Nullable T object) {
        if (object == null) {
            throw ifUnknown.because("the " + kind + (handle == 0 ? " was never created" : " has been destroyed"));
        }
        return object;
    }
}
