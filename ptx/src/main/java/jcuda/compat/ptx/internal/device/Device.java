package jcuda.compat.ptx.internal.device;

import org.jspecify.annotations.Nullable;

/** What a launch needs from outside. All of a launch's threads call it. */
public interface Device {
    /**
     * The live allocation that holds the address, or null. It stays usable until the launch has ended. A launch
     * remembers the answers, so this need not be fast.
     */
    @Nullable
    Region regionAt(long address);

    /** Says where an address lies that no region holds, as in "4 bytes past the end of an allocation of ...". */
    String describe(long address);

    /** The memory behind {@code malloc}, which outlives the launch. It is null until a kernel that needs it runs. */
    @Nullable
    Heap heap();

    /** The number of Java threads that may run blocks, the caller's included. */
    int cores();

    /** Starts one of the others. It must not wait for other work, which may be waiting for this launch. */
    void execute(Runnable worker);

    /** Whether the launch is to give up, as what it may be waiting for will never come. */
    boolean isCancelled();

    /** Takes the output of {@code printf}, with one character for each byte. */
    void print(String text);

    /** Takes the message of a failed {@code assert} in the same way. */
    void printError(String text);

    /** Takes a bug that a checked launch has found. The launch goes on. */
    void report(String finding);
}
