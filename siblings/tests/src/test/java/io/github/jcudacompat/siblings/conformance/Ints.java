package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;

import java.util.Arrays;
import jcuda.Pointer;

/** Indices in device memory. */
final class Ints {
    private Ints() {}

    static Pointer upload(int... numbers) {
        return Placement.holding(Pointer.to(numbers), numbers.length, Integer.BYTES);
    }

    static Pointer upload(int[] numbers, int base) {
        return upload(Arrays.stream(numbers).map(number -> number + base).toArray());
    }

    /** Room for a result, which holds no zeros. */
    static Pointer room(int count) {
        return upload(new int[count], -77);
    }

    static int[] download(Pointer device, int count) {
        cudaDeviceSynchronize();
        return filled(
                new int[count],
                numbers ->
                        cudaMemcpy(Pointer.to(numbers), device, (long) count * Integer.BYTES, cudaMemcpyDeviceToHost));
    }
}
