package io.github.jcudacompat.loading;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import jcuda.compat.Device;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;

/** Stands for a user's program: doubles numbers with the kernel in the file that it is given, and calls cuBLAS. */
final class SmallRuntimeProbe {
    private SmallRuntimeProbe() {}

    public static void main(String[] args) throws IOException {
        try (Device gpu = Device.open(0)) {
            Memory<int[]> values = gpu.upload(new int[] {1, 2, 3});
            gpu.load(Files.readAllBytes(Path.of(args[0])), "twice").launch(Launch.of(1, 3), values);
            double norm = Blas.open(gpu).nrm2(gpu.upload(new double[] {3, 4}));
            System.out.println(Arrays.toString(values.toArray()) + " " + norm);
        }
    }
}
