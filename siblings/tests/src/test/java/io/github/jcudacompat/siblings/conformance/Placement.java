package io.github.jcudacompat.siblings.conformance;

import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import jcuda.Pointer;

/** Where the tests' operands lie in their allocations. */
final class Placement {
    private static boolean shifted;

    private Placement() {}

    /** Has each operand from now on start at the second element of its allocation, or at the first again. */
    static void shift(boolean byOneElement) {
        shifted = byOneElement;
    }

    static Pointer holding(Pointer host, long count, int elementBytes) {
        if (!shifted || count == 0) {
            return DeviceMemory.holding(host, count * elementBytes);
        }
        Pointer operand = DeviceMemory.zeroed((count + 1) * elementBytes).withByteOffset(elementBytes);
        cudaMemcpy(operand, host, count * elementBytes, cudaMemcpyHostToDevice);
        cudaDeviceSynchronize();
        return operand;
    }
}
