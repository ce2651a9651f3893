package io.github.jcudacompat.safety;

import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;

import java.util.concurrent.CompletableFuture;
import jcuda.driver.CUstream;

/** Holds a stream's work back until it is closed. */
final class Gate implements AutoCloseable {
    private final CompletableFuture<Void> open = new CompletableFuture<>();
    private final CUstream stream;

    Gate(CUstream stream) {
        this.stream = stream;
        cuLaunchHostFunc(stream, none -> open.join(), null);
    }

    /** Waits for the work too. */
    @Override
    public void close() {
        open.complete(null);
        cuStreamSynchronize(stream);
    }
}
