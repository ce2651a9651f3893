package jcuda.compat.internal.lifetime;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The latest object for each handle or address. CUDA mostly gives a new object the value of one that has just ended.
 * Replacing that takes one atomic instruction here, where a map's own {@code put} and {@code remove} take several.
 */
final class ObjectTable {
    /** A place that has been emptied is on its way out of the map, and is never filled again. */
    private final Map<Long, AtomicReference<@Nullable NativeObject>> places = new ConcurrentHashMap<>();

    @Nullable
    NativeObject get(long value) {
        AtomicReference<@Nullable NativeObject> place = places.get(value);
        return place == null ? null : place.get();
    }

    /** Returns the object that had its value before. */
    @Nullable
    NativeObject put(NativeObject object) {
        while (true) {
            AtomicReference<@Nullable NativeObject> place = places.get(object.value());
            NativeObject previous = place == null ? null : place.get();
            if (place == null) {
                if (places.putIfAbsent(object.value(), new AtomicReference<>(object)) == null) {
                    return null;
                }
            } else if (previous == null) {
                places.remove(object.value(), place);
            } else if (place.compareAndSet(previous, object)) {
                return previous;
            }
        }
    }

    /** Does nothing if a newer object has its value by now. */
    void remove(NativeObject object) {
        AtomicReference<@Nullable NativeObject> place = places.get(object.value());
        if (place != null && place.compareAndSet(object, null)) {
            places.remove(object.value(), place);
        }
    }

    int size() {
        return places.size();
    }

    Stream<NativeObject> stream() {
        return places.values().stream().flatMap(place -> Stream.ofNullable(place.get()));
    }
}
