package io.github.jcudacompat.facade;

import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.blas.Blas;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;

/** In the other tests the runtime holds the primary context. Here the facade is the first to use the GPU. */
@Conformance
class FirstInProcessTest {

    @Test
    void deviceIsReopenedAndLeavesLegacyMemoryAlive() {
        assertEquals(
                "[5.0, 5.0, 5.0] [7]",
                Finished.java(Map.of(), Child.class.getName()).requireSuccess().strip());
    }

    static final class Child {
        private Child() {}

        public static void main(String[] args) {
            JCuda.setExceptionsEnabled(true);
            float[] large = Arrays.copyOf(new float[] {3, 4}, 1 << 20);
            List<Double> lengths = new ArrayList<>();
            Pointer legacy = new Pointer();
            int[] back = {0};
            for (int round = 0; round < 3; round++) {
                try (Device gpu = round == 1 ? Device.current() : Device.open(0)) {
                    lengths.add(Math.rint(Blas.open(gpu).nrm2(gpu.upload(large))));
                    if (round == 2) {
                        cudaMalloc(legacy, 4);
                        cudaMemcpy(legacy, Pointer.to(new int[] {7}), 4, cudaMemcpyHostToDevice);
                    }
                }
            }
            cudaMemcpy(Pointer.to(back), legacy, 4, cudaMemcpyDeviceToHost);
            System.out.println(lengths + " " + Arrays.toString(back));
        }
    }
}
