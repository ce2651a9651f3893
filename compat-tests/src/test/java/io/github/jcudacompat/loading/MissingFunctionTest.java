package io.github.jcudacompat.loading;

import static jcuda.driver.JCudaDriver.cuTexObjectDestroy;
import static jcuda.runtime.JCuda.cudaSetDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import java.util.List;
import java.util.Map;
import jcuda.CudaException;
import jcuda.driver.CUtexObject;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import org.junit.jupiter.api.Test;

class MissingFunctionTest {
    /** Swallows its exceptions, as some libraries do. */
    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCudaDriver.setExceptionsEnabled(true);
        Runnable lacking = () -> cuTexObjectDestroy(new CUtexObject());
        for (Runnable call : List.of(() -> cudaSetDevice(0), () -> cudaSetDevice(7), lacking, lacking)) {
            try {
                call.run();
            } catch (CudaException swallowed) {
                System.out.println(swallowed.getMessage());
            }
        }
    }

    @Test
    void cpuBackEndSaysOnceThatItLacksOne() {
        Finished run = Finished.java(
                Map.of("JCUDA_BACKEND", "cpu"),
                "--enable-native-access=ALL-UNNAMED",
                MissingFunctionTest.class.getName());

        assertEquals(3, run.requireSuccess().lines().count());
        assertEquals(1, run.err().lines().count(), run.err());
        assertTrue(run.err().contains("the CPU back end cannot run cuTexObjectDestroy"), run.err());
    }
}
