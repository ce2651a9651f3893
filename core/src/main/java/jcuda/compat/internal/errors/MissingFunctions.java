package jcuda.compat.internal.errors;

import java.util.concurrent.atomic.AtomicBoolean;
import jcuda.compat.internal.backend.Selection;

/**
 * Says once that the CPU back end lacks a function. A program that was written for a GPU never expected that
 * exception, and may swallow it and print a wrong result.
 */
public final class MissingFunctions {
    private static final AtomicBoolean REPORTED = new AtomicBoolean();

    private MissingFunctions() {}

    /** To be called before a failure is thrown, with the name of its status in any library. */
    public static void report(String function, String status, String description) {
        boolean unsupported = status.endsWith("_NOT_SUPPORTED") || status.endsWith("NotSupported");
        if (unsupported && !Selection.isNvidia() && !REPORTED.getAndSet(true)) {
            System.err.println("JCuda Compat: the CPU back end cannot run " + function + " (" + description
                    + "). If the program catches the exception and goes on, its results may be wrong.");
        }
    }
}
