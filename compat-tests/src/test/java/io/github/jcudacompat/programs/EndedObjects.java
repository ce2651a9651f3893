package io.github.jcudacompat.programs;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import jcuda.NativePointerObject;
import jcuda.Pointer;

/** The Java objects whose resources have ended, which a program uses again, and the count of values that came back. */
final class EndedObjects {
    private final Choices choose;
    private final boolean enabled;
    private final List<NativePointerObject> plain = new ArrayList<>();
    // Upstream never takes a buffer from a pointer, so these can only receive another host allocation.
    private final List<Pointer> withBuffer = new ArrayList<>();
    private final Set<Long> endedValues = new HashSet<>();
    private final Map<NativePointerObject, Long> endedWith = new IdentityHashMap<>();
    private int addresses;
    private int handles;
    private int revivals;

    EndedObjects(Choices choose, boolean enabled) {
        this.choose = choose;
        this.enabled = enabled;
    }

    /** An object for an output: a new one, or an old one, most often the last that ended. */
    <T extends NativePointerObject> T take(Class<T> type) {
        List<T> candidates =
                plain.stream().filter(type::isInstance).map(type::cast).toList();
        if (!enabled || candidates.isEmpty() || choose.percent(25)) {
            return blank(type);
        }
        return withdraw(choose.either() ? candidates.get(candidates.size() - 1) : choose.of(candidates));
    }

    Pointer takeForHostMemory() {
        return enabled && !withBuffer.isEmpty() && choose.either()
                ? withBuffer.remove(withBuffer.size() - 1)
                : take(Pointer.class);
    }

    <T extends NativePointerObject> T withdraw(T object) {
        // These objects are equal if their values are, which no choice may depend on.
        plain.removeIf(other -> other == object);
        return object;
    }

    void add(NativePointerObject object) {
        plain.add(object);
        endedValues.add(NativeValue.of(object));
        endedWith.put(object, NativeValue.of(object));
    }

    void addWithBuffer(Pointer pointer) {
        withBuffer.add(pointer);
        endedValues.add(NativeValue.of(pointer));
    }

    void countCreation(NativePointerObject object) {
        if (endedValues.remove(NativeValue.of(object))) {
            addresses += object instanceof Pointer ? 1 : 0;
            handles += object instanceof Pointer ? 0 : 1;
        }
    }

    void countAdoption(NativePointerObject object) {
        revivals += Objects.equals(endedWith.remove(object), NativeValue.of(object)) ? 1 : 0;
    }

    Counts counts(int calls) {
        return new Counts(calls, addresses, handles, revivals);
    }

    static <T extends NativePointerObject> T blank(Class<T> type) {
        try {
            return type.getConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
