package io.github.jcudacompat.programs;

import static jcuda.runtime.cudaError.cudaSuccess;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import jcuda.NativePointerObject;
import jcuda.driver.CUcontext;

/** A program's view of one context: what it has made there, and the order of the work that it has given it. */
final class Scope {
    final Program program;
    final Choices choose;
    final Transcript transcript;
    final EndedObjects spares;
    final Ordering ordering;
    final Aliases context;
    final boolean isPrimary;

    private final List<Resource> resources = new ArrayList<>();

    Scope(Program program, CUcontext context, boolean isPrimary) {
        this.program = program;
        this.choose = program.choose;
        this.transcript = program.transcript;
        this.spares = program.spares;
        this.isPrimary = isPrimary;
        this.context = new Aliases(this, context);
        this.ordering = new Ordering(this);
    }

    boolean has(Feature feature) {
        return program.features.contains(feature);
    }

    void ok(int status) {
        transcript.ok(status);
    }

    /** Records a call of the runtime that must fail, and whose status is the last error from now on. */
    void fails(int expected, int status) {
        transcript.status(expected, status);
        program.lastError = status == cudaSuccess ? program.lastError : status;
    }

    /** Has a call that must succeed fill an object, which may be an old one. */
    <T extends NativePointerObject> T filled(Class<T> type, ToIntFunction<T> call) {
        T object = spares.take(type);
        ok(call.applyAsInt(object));
        return object;
    }

    <T extends Resource> T add(T resource) {
        resources.add(resource);
        return resource;
    }

    <T extends Resource> Optional<T> find(Class<T> type, Predicate<? super T> suits) {
        List<T> candidates = all(type).stream().filter(suits).toList();
        return candidates.isEmpty() ? Optional.empty() : Optional.of(choose.of(candidates));
    }

    /** Mostly one that exists, so that a program's steps meet on the same resources. */
    <T extends Resource> T any(Class<T> type, Predicate<? super T> suits, Supplier<? extends T> create) {
        return find(type, suits).filter(found -> choose.percent(92)).orElseGet(create);
    }

    <T extends Resource> List<T> all(Class<T> type) {
        return resources.stream().filter(type::isInstance).map(type::cast).toList();
    }

    /** Destroys a resource. Memory is read first, so that no wrong byte goes unseen. */
    void release(Resource resource) {
        if (resource instanceof Memory memory) {
            memory.check();
        }
        resources.remove(resource);
        resource.destroy();
        resource.retire();
    }

    void releaseAll(Predicate<Resource> chosen) {
        for (Optional<Resource> next = find(Resource.class, chosen);
                next.isPresent();
                next = find(Resource.class, chosen)) {
            release(next.get());
        }
        ordering.finish();
    }

    /** Runs the call that ends the context, and leaves most of the resources to it. */
    void end(Runnable endContext) {
        all(Memory.class).forEach(Memory::check);
        releaseAll(resource -> !resource.endsWithContext());
        endContext.run();
        resources.forEach(Resource::retire);
        resources.clear();
    }
}
