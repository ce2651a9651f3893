package io.github.jcudacompat.examples.withoutgpu;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import jcuda.CudaException;
import org.junit.jupiter.api.Test;

class SignalsTest {
    private final float[] samples = {3, 4, 12};

    @Test
    void normIsTheLength() {
        assertEquals(13, Signals.norm(samples, 3), 1e-5);
    }

    @Test
    void readingPastTheSamplesIsCaught() {
        // A GPU would return a number here, made of whatever lies behind them.
        CudaException thrown = assertThrows(CudaException.class, () -> Signals.norm(samples, 4));

        assertEquals("CUBLAS_STATUS_INVALID_VALUE", thrown.getMessage());
    }
}
