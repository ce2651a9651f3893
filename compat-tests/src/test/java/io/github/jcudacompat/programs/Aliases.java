package io.github.jcudacompat.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jcuda.NativePointerObject;
import jcuda.driver.CUarray;
import jcuda.driver.CUevent;
import jcuda.driver.CUstream;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaEvent_t;
import jcuda.runtime.cudaStream_t;

/** The Java objects that hold one live address or handle. Any of them may stand for it in a call. */
final class Aliases {
    private final Scope scope;
    private final long value;
    private final List<NativePointerObject> objects = new ArrayList<>();

    /** Starts with the object that a call has just filled. */
    Aliases(Scope scope, NativePointerObject first) {
        this(scope, NativeValue.of(first));
        scope.spares.countCreation(first);
        objects.add(first);
    }

    Aliases(Scope scope, long value) {
        this.scope = scope;
        this.value = value;
    }

    long value() {
        return value;
    }

    <T extends NativePointerObject> T as(Class<T> type) {
        if (scope.has(Feature.REFILLS) && scope.choose.percent(8)) {
            return refill(scope.spares.take(type));
        }
        List<T> candidates =
                objects.stream().filter(type::isInstance).map(type::cast).toList();
        if (candidates.isEmpty()) {
            return twin(type).map(this::adopt).orElseGet(() -> refill(EndedObjects.blank(type)));
        }
        return scope.choose.either() ? candidates.get(candidates.size() - 1) : scope.choose.of(candidates);
    }

    <T extends NativePointerObject> T refill(T object) {
        scope.transcript.note("refill a " + object.getClass().getSimpleName());
        return adopt(NativeValue.set(object, value));
    }

    /** Adds an object that must have received this value. */
    <T extends NativePointerObject> T adopt(T object) {
        scope.transcript.value("holds the value", true, NativeValue.of(object) == value);
        scope.spares.countAdoption(object);
        objects.add(object);
        return object;
    }

    void retire() {
        objects.forEach(scope.spares::add);
        objects.clear();
    }

    /** The other API's object, through a constructor such as {@code CUstream(cudaStream_t)}. */
    private <T extends NativePointerObject> Optional<T> twin(Class<T> type) {
        return objects.stream()
                .map(Aliases::twinOf)
                .filter(type::isInstance)
                .map(type::cast)
                .findFirst();
    }

    private static NativePointerObject twinOf(NativePointerObject object) {
        if (object instanceof CUstream stream) {
            return new cudaStream_t(stream);
        } else if (object instanceof cudaStream_t stream) {
            return new CUstream(stream);
        } else if (object instanceof CUevent event) {
            return new cudaEvent_t(event);
        } else if (object instanceof cudaEvent_t event) {
            return new CUevent(event);
        } else if (object instanceof CUarray array) {
            return new cudaArray(array);
        } else if (object instanceof cudaArray array) {
            return new CUarray(array);
        }
        return object;
    }
}
