package io.github.jcudacompat.safety;

import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.runtime.JCuda;

/** An application in a container: it copies, computes and is called back, through both APIs. */
public final class ContainedApplication implements Runnable {
    @Override
    public void run() {
        JCuda.setExceptionsEnabled(true);
        float[] values = new float[1 << 21];
        Arrays.fill(values, 3);
        AtomicBoolean calledBack = new AtomicBoolean();
        cudaFree(new Pointer());
        try (Device gpu = Device.open(0)) {
            Memory<float[]> memory = gpu.upload(values);
            Blas.open(gpu).scal(2, memory);
            cudaLaunchHostFunc(null, none -> calledBack.set(true), null);
            cudaMemcpy(Pointer.to(values), memory.toLegacy(), memory.bytes(), cudaMemcpyDeviceToHost);
        }
        if (!calledBack.get() || !IntStream.range(0, values.length).allMatch(i -> values[i] == 6)) {
            throw new AssertionError("wrong result");
        }
    }
}
