package io.github.jcudacompat.kit;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.Reference;
import java.lang.ref.WeakReference;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Forces garbage collections, to see what is kept alive and what is not. */
public final class Collected {
    private static final int PATIENCE_SECONDS = 20;

    private Collected() {}

    public static void assertReleased(Reference<?> reference) {
        assertEventually("it is still kept alive", () -> {
            System.gc();
            return reference.refersTo(null);
        });
    }

    /** Waits for long enough that a release which was due would have happened. */
    public static void assertKept(Reference<?> reference) {
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(500));
        System.gc();
        assertFalse(reference.refersTo(null), "it has been collected");
    }

    public static void assertEventually(String otherwise, BooleanSupplier condition) {
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(PATIENCE_SECONDS);
        while (!condition.getAsBoolean()) {
            assertTrue(System.nanoTime() < deadline, otherwise);
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
    }

    /** Gives something new to the code, and keeps only a weak reference to it. */
    public static <T> Reference<T> handOver(Supplier<T> maker, Consumer<T> code) {
        T object = maker.get();
        code.accept(object);
        return new WeakReference<>(object);
    }
}
