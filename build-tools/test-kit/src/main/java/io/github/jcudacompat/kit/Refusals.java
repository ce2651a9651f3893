package io.github.jcudacompat.kit;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

/** Checks that an exception names its cause. */
public final class Refusals {
    private Refusals() {}

    public static void assertRefused(Class<? extends Exception> type, String words, Runnable call) {
        String message = assertThrows(type, call::run).getMessage();
        assertTrue(message.contains(words), message);
    }
}
