package io.github.jcudacompat.cli.internal;

import io.github.jcudacompat.examples.MatrixProduct;
import java.util.concurrent.Callable;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaError;
import picocli.CommandLine.Command;

/** {@code jcuda-compat demo}. */
@Command(
        name = "demo",
        description = "Multiplies matrices on the GPU with a program that was compiled against upstream JCuda.")
final class DemoCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        try {
            int status = JCuda.cudaGetDeviceCount(new int[1]);
            if (status != cudaError.cudaSuccess) {
                System.err.println("The demo needs an NVIDIA GPU and its driver. CUDA says: "
                        + JCuda.cudaGetErrorString(status) + " (" + cudaError.stringFor(status) + ")");
                return 1;
            }
            MatrixProduct.main(new String[0]);
            return 0;
        } catch (UnsatisfiedLinkError missingLibrary) {
            System.err.println(missingLibrary.getMessage());
            return 1;
        }
    }
}
