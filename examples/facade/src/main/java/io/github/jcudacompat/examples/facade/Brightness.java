package io.github.jcudacompat.examples.facade;

import java.util.Arrays;
import java.util.List;
import jcuda.compat.CudaModule;
import jcuda.compat.Device;
import jcuda.compat.Launch;
import jcuda.compat.Memory;

/** A module with a template and a constant, and a launch that covers an image. */
public final class Brightness {
    private static final String SOURCE = """
            __constant__ float gain;

            template <class T> __global__ void brighten(T* pixels, int width, int height) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                if (x < width && y < height) pixels[y * width + x] *= gain;
            }
            """;

    private Brightness() {}

    /** Prints the pixels of a small image after doubling them. */
    public static void main(String[] args) {
        int width = 3;
        int height = 2;
        try (Device gpu = Device.open(0)) {
            Memory<float[]> pixels = gpu.upload(new float[] {1, 2, 3, 4, 5, 6});

            CudaModule module = gpu.compileModule(SOURCE, List.of("brighten<float>", "gain"));
            module.variable("gain", float[].class).fill(2);
            module.kernel("brighten<float>").launch(Launch.covering(width, height), pixels, width, height);

            System.out.println(Arrays.toString(pixels.toArray()));
        }
    }
}
