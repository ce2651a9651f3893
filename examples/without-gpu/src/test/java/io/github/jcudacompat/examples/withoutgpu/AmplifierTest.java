package io.github.jcudacompat.examples.withoutgpu;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import jcuda.CudaException;
import org.junit.jupiter.api.Test;

class AmplifierTest {
    private final float[] samples = {3, 4, 12};

    @Test
    void eachSampleIsAmplified() throws IOException {
        assertArrayEquals(new float[] {6, 8, 24}, Amplifier.amplify(samples, 3, 2));
    }

    @Test
    void aThreadTooManyIsCaught() {
        // A GPU would let it change whatever lies behind the samples.
        CudaException thrown = assertThrows(CudaException.class, () -> Amplifier.amplify(samples, 4, 2));

        assertEquals("CUDA_ERROR_ILLEGAL_ADDRESS", thrown.getMessage());
    }
}
