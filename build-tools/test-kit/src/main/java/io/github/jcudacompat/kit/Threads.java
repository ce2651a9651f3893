package io.github.jcudacompat.kit;

import java.util.List;

/** The threads that the library has started. */
public final class Threads {
    private Threads() {}

    /** Leaves out CUDA's own thread for callbacks, which only has its name from us. */
    public static List<Thread> ours() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().matches("jcuda-(?!callback).*"))
                .toList();
    }

    /** Those that help with copies. */
    public static List<Thread> workers() {
        return ours().stream()
                .filter(thread -> thread.getName().startsWith("jcuda-copy"))
                .toList();
    }
}
