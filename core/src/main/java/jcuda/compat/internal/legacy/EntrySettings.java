package jcuda.compat.internal.legacy;

import java.util.function.IntFunction;
import java.util.function.Supplier;
import jcuda.CudaException;
import jcuda.LogLevel;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.copy.CopyRehearsal;
import jcuda.compat.internal.errors.MissingFunctions;

/** The two global settings of a legacy entry class, and what they make each call do. */
public final class EntrySettings {
    private final IntFunction<String> names;
    private final IntFunction<String> descriptions;
    private final IntFunction<String> causes;
    private volatile boolean exceptionsEnabled;
    private volatile boolean tracing;
    private volatile boolean quiet;

    /** Takes the functions that give the name of a status, its description, and its usual cause or an empty text. */
    public EntrySettings(IntFunction<String> names, IntFunction<String> descriptions, IntFunction<String> causes) {
        this.names = names;
        this.descriptions = descriptions;
        this.causes = causes;
    }

    public boolean exceptionsEnabled() {
        return exceptionsEnabled;
    }

    public void setExceptionsEnabled(boolean enabled) {
        exceptionsEnabled = enabled;
    }

    public void setLogLevel(LogLevel level) {
        tracing = level.compareTo(LogLevel.LOG_TRACE) >= 0;
        quiet = level == LogLevel.LOG_QUIET;
    }

    public void trace(String function) {
        FirstCall.ensure();
        if (tracing) {
            System.out.println("Executing " + function);
        }
    }

    /** Returns the status, unless it is a failure and exceptions are on. */
    public int check(String function, int status) {
        if (status != 0) {
            if (exceptionsEnabled) {
                String description = LastExplanation.describe(descriptions, causes, status);
                if (!quiet) {
                    MissingFunctions.report(function, names.apply(status), description);
                }
                throw failure(function, status, description);
            }
            printExplanation(function);
        }
        return status;
    }

    /** Gives the likely cause of a failure, before its status is checked. Only an exception is worth finding it for. */
    public void suspect(Supplier<String> cause) {
        if (exceptionsEnabled) {
            LastExplanation.suggest(cause);
        }
    }

    /** With exceptions off, there is no other way for the back end's reason to reach the user. */
    public void printExplanation(String function) {
        String explanation = LastExplanation.take();
        if (explanation != null && !quiet) {
            System.err.println(function + " failed: " + explanation);
        }
    }

    /** Fails a call that never reaches CUDA. */
    public int refuse(String function, int status, String reason) {
        if (exceptionsEnabled) {
            throw failure(function, status, reason);
        }
        LastExplanation.leave(reason);
        printExplanation(function);
        return status;
    }

    // Programs compare the message and the class, so the explanation rides along where only a stack trace shows it.
    private CudaException failure(String function, int status, String description) {
        CudaException exception = new CudaException(names.apply(status));
        exception.addSuppressed(new Explanation(function + " returned " + status + ": " + description));
        return exception;
    }

    /** Its initialiser runs in the first call of any entry class, so that later ones pay nothing. */
    private static final class FirstCall {
        static {
            CopyRehearsal.arrange();
        }

        static void ensure() {}
    }

    private static final class Explanation extends Exception {
        private static final long serialVersionUID = 1;

        Explanation(String text) {
            super(text, null, false, false);
        }

        @Override
        @SuppressWarnings("OverrideThrowableToString") // The name of this class would tell the reader nothing.
        public String toString() {
            return String.valueOf(getMessage());
        }
    }
}
