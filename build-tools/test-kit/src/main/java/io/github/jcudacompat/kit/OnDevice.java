package io.github.jcudacompat.kit;

import static jcuda.runtime.JCuda.cudaFree;

import jcuda.Pointer;
import jcuda.compat.Device;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The base of the facade's tests on a GPU, each of which gets a device of its own. */
public abstract class OnDevice {
    public static final String ADD = """
            __global__ void add(int* data, int amount) { data[blockIdx.x * blockDim.x + threadIdx.x] += amount; }
            """;

    protected Device gpu;

    @BeforeEach
    void openDevice() {
        // This has the runtime keep the context, which is slow to make.
        cudaFree(new Pointer());
        gpu = Device.open(0);
    }

    @AfterEach
    void closeDevice() {
        gpu.close();
    }
}
