package jcuda.jcublas;

/** Receives cuBLAS's log. See {@link JCublas2#cublasSetLoggerCallback}. */
public interface cublasLogCallback {
    /** Runs inside the cuBLAS call that it reports. An exception is printed and goes no further. */
    void call(String message);
}
