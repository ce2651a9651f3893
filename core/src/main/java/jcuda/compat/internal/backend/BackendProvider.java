package jcuda.compat.internal.backend;

/** A back end other than NVIDIA's libraries. It is a service, which is looked for only when it is asked for by name. */
public interface BackendProvider {
    /** The value of {@code jcuda.backend} that selects it. */
    String name();

    /** Returns its implementation of the C-level interface of the driver, the runtime or one of cuBLAS's APIs. */
    <T> T implement(Class<T> api);
}
