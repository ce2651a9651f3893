package io.github.jcudacompat.benchmarks.contenders;

import java.nio.FloatBuffer;

/**
 * A way to use the GPU, with a few operands of equal length that each lie on the host and on the device.
 *
 * <p>The loops are inside, so that C's are C's own. Any failure throws.
 */
public interface Contender extends AutoCloseable {
    /** The operand on the host. For a binding this wraps a {@code float[]}, and for C it is pinned memory. */
    FloatBuffer host(int operand);

    /** Copies the operand to the device. It may still be on its way when this returns. */
    void upload(int operand);

    /** Like {@link #upload}, but returns only when it has arrived. */
    default void uploadAndWait(int operand) {
        upload(operand);
        synchronize();
    }

    void download(int operand);

    /** Adds operand 0 to operand 1 with {@link AxpyKernel}. */
    void launch(int times);

    /** Adds operand 0 to operand 1 with cuBLAS. */
    void saxpy(int times);

    /** Stores the product of the square matrices 0 and 1 in operand 2. */
    void sgemm(int n, int times);

    void synchronize();

    @Override
    void close();

    /** One that has CUDA's functions one to one. */
    interface Thin extends Contender {
        void getDevice(int times);

        void setPointerMode(int times);
    }
}
