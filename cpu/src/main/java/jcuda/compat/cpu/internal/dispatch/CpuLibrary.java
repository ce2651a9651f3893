package jcuda.compat.cpu.internal.dispatch;

import java.util.List;
import jcuda.compat.internal.library.NativeLibrary;

/** The CPU's implementation of a library other than the driver and the runtime. It is a service. */
public interface CpuLibrary {
    boolean isFor(NativeLibrary library);

    /** Takes one of that library's C-level interfaces. */
    Dispatcher dispatcherOf(Class<?> api);

    /** Whether a function works here, by its name in JCuda. */
    default boolean has(String function) {
        return true;
    }

    /** One class from each third-party jar that it needs. */
    default List<Class<?>> dependencies() {
        return List.of();
    }
}
