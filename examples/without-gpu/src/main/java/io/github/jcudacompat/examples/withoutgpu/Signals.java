package io.github.jcudacompat.examples.withoutgpu;

import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas;

/** The code under test. It knows nothing of back ends. */
public final class Signals {
    private Signals() {}

    /** The length of the vector of the first samples. It trusts the count, which may be more than there are. */
    public static float norm(float[] samples, int count) {
        JCublas.setExceptionsEnabled(true);
        JCublas.cublasInit();
        Pointer onDevice = new Pointer();
        JCublas.cublasAlloc(samples.length, Sizeof.FLOAT, onDevice);
        try {
            JCublas.cublasSetVector(samples.length, Sizeof.FLOAT, Pointer.to(samples), 1, onDevice, 1);
            return JCublas.cublasSnrm2(count, onDevice, 1);
        } finally {
            JCublas.cublasFree(onDevice);
        }
    }
}
