package io.github.jcudacompat.kit;

import java.lang.reflect.InvocationTargetException;
import java.util.concurrent.Callable;

/** Puts what a piece of code did into words, so that two implementations can be compared. */
public final class Outcome {
    private Outcome() {}

    /** The result as text, or the class and message of the exception. */
    public static String of(Callable<Object> code) {
        try {
            return String.valueOf(code.call());
        } catch (InvocationTargetException e) {
            return e.getCause().toString();
        } catch (Exception e) {
            return e.toString();
        }
    }
}
