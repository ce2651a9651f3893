package io.github.jcudacompat.cublas.differential;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.Outcome;

/** Our cuBLAS classes or upstream's, with a handle of their own and exceptions off. */
final class Binding {
    private final ClassLoader loader;
    private final Object handle;

    Binding(ClassLoader loader) throws ReflectiveOperationException {
        this.loader = loader;
        this.handle = Legacy.blank(load("jcuda.jcublas.cublasHandle"));
        assertEquals(
                0,
                load("jcuda.jcublas.JCublas2")
                        .getMethod("cublasCreate", handle.getClass())
                        .invoke(null, handle));
        assertEquals(0, load("jcuda.jcublas.JCublas").getMethod("cublasInit").invoke(null));
    }

    Object handle() {
        return handle;
    }

    Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, true, loader);
    }

    Object pointerAt(long address) throws ClassNotFoundException {
        return Legacy.withHandle(Legacy.blank(load("jcuda.Pointer")), address);
    }

    void close() {
        assertEquals(
                "0",
                Outcome.of(() -> load("jcuda.jcublas.JCublas2")
                        .getMethod("cublasDestroy", handle.getClass())
                        .invoke(null, handle)));
    }
}
