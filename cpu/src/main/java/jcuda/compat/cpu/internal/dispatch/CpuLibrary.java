package jcuda.compat.cpu.internal.dispatch;

import jcuda.compat.internal.library.NativeLibrary;

/** The CPU's implementation of a library other than the driver and the runtime. It is a service. */
public interface CpuLibrary {
    boolean isFor(NativeLibrary library);

    /** Takes one of that library's C-level interfaces. */
    Dispatcher dispatcherOf(Class<?> api);
}
