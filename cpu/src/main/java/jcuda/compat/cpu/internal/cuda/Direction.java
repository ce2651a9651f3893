package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;

import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.internal.shape.Shape;

/** Which ends of a copy a {@code cudaMemcpyKind} says are device memory. */
record Direction(boolean toDevice, boolean fromDevice) {
    static Direction of(int kind, Shape size) {
        if (!size.isEmpty() && (kind < cudaMemcpyHostToHost || kind > cudaMemcpyDefault)) {
            throw Status.INVALID_DIRECTION.because("there is no cudaMemcpyKind " + kind);
        }
        return new Direction(
                kind == cudaMemcpyHostToDevice || kind == cudaMemcpyDeviceToDevice,
                kind == cudaMemcpyDeviceToHost || kind == cudaMemcpyDeviceToDevice);
    }

    /** The same where one end or both are CUDA arrays. */
    static Direction of(int kind, Shape size, boolean toArray, boolean fromArray) {
        Direction direction = of(kind, size);
        boolean fits = (direction.toDevice || !toArray) && (direction.fromDevice || !fromArray);
        if (!fits && !size.isEmpty() && kind != cudaMemcpyDefault) {
            throw Status.INVALID_DIRECTION.because("the cudaMemcpyKind puts a CUDA array on the host");
        }
        return direction;
    }
}
