package io.github.jcudacompat.mocked;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.ManyThreads;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.nvidia.LazyFunctions;
import jcuda.compat.internal.platform.VirtualThreads;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/**
 * A first call loads and links under locks. If its virtual thread gave up its carrier there, those that wait for the
 * lock in the facade or in a class's initialiser could take every carrier, and none would ever go on.
 */
@Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class VirtualThreadTest {
    private final CompletableFuture<Void> begun = new CompletableFuture<>();
    private final AtomicInteger calls = new AtomicInteger();

    @Test
    void libraryLoadsOnceWhileOthersHoldEveryCarrier() throws Exception {
        ApiSlot<String> slot = new ApiSlot<>(() -> slowly("library"));

        assertAllGet("library", slot::get);

        assertEquals(1, calls.get());
    }

    @Test
    void functionLinksWhileOthersHoldEveryCarrier() throws Exception {
        MethodHandle function = MethodHandles.zero(int.class);
        SharedLibrary library = mock(SharedLibrary.class);
        when(library.link(any(), any())).then(call -> slowly(function));
        LazyFunctions functions = new LazyFunctions(library, 13, 0, 1);

        assertAllGet(function, () -> functions.get(0, "function", "int()"));
    }

    @Test
    void stackOverflowAtAnyStepOfPinningIsThrown() throws Exception {
        ManyThreads.run(1, number -> {
            // A class whose initialiser overflows stays unusable, so those run first.
            stay();
            int[] attempts = {0};
            descend(attempts);
            assertTrue(attempts[0] > 1);
        });
    }

    /** Fills the stack, and tries with one frame fewer until there is room. The JDK wraps some overflows. */
    private static void descend(int[] attempts) {
        try {
            descend(attempts);
        } catch (StackOverflowError | InternalError full) {
            attempts[0]++;
            stay();
        }
    }

    private static void stay() {
        assertSame(Thread.currentThread(), VirtualThreads.pinned(Thread::currentThread));
    }

    private <T> void assertAllGet(T expected, Supplier<T> call) throws Exception {
        ManyThreads.run(2 * Runtime.getRuntime().availableProcessors() + 1, number -> {
            if (number > 0) {
                begun.join();
            }
            assertSame(expected, number == 0 ? call.get() : VirtualThreads.pinned(call));
        });
    }

    /** The first caller blocks while it has the lock, as it may on a lock of the JDK's. */
    private synchronized <T> T slowly(T result) {
        if (calls.getAndIncrement() == 0) {
            begun.complete(null);
            new CompletableFuture<>()
                    .completeOnTimeout(result, 200, TimeUnit.MILLISECONDS)
                    .join();
        }
        return result;
    }
}
