package io.github.jcudacompat.facade;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.List;
import java.util.Map;
import jcuda.compat.CudaCallException;
import jcuda.compat.Device;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** What the settings that check launches do, each in a process of its own. */
@Conformance
@Tag(Conformance.CPU_ONLY)
class CheckedLaunchTest {
    private static final String PTX = """
            .version 7.0
            .target sm_75
            .address_size 64
            .visible .entry increment(.param .u64 p) {
                .reg .b64 a;
                .reg .b32 x;
                ld.param.u64 a, [p];
                ld.global.u32 x, [a];
                add.u32 x, x, 1;
                st.global.u32 [a + 4], x;
            }
            """;

    /** Reads memory that each kind of work has written, and then twice some that none has. */
    public static void main(String[] args) {
        try (Device gpu = Device.open(0);
                Blas blas = Blas.open(gpu)) {
            Kernel increment = gpu.loadModule(PTX).kernel("increment");
            Memory<float[]> uploaded = gpu.upload(new float[2]);
            Memory<float[]> filled = gpu.allocate(float[].class, 2);
            Memory<float[]> computed = gpu.allocate(float[].class, 2);
            Memory<float[]> unwritten = gpu.allocate(float[].class, 3);
            filled.fill(1f);
            blas.nrm2(uploaded, computed.slice(0, 1));
            unwritten.slice(1, 2).fill(1f);
            for (Memory<float[]> memory : List.of(uploaded, filled, computed, unwritten, unwritten)) {
                increment.launch(Launch.of(1, 1), memory);
                gpu.synchronize();
                System.out.println("ran");
            }
        } catch (CudaCallException failure) {
            System.out.println(failure.getMessage());
        }
    }

    @Test
    void debugModePrintsAFindingOnceAndGoesOn() {
        Finished run = Finished.java(Map.of(), "-Djcuda.debug=true", CheckedLaunchTest.class.getName());

        assertEquals("ran\n".repeat(5), run.requireSuccess());
        assertEquals(
                1,
                run.err()
                        .lines()
                        .filter(line -> line.startsWith("JCuda Compat: "))
                        .count(),
                run.err());
        assertTrue(run.err().contains("an allocation of 12 bytes") && run.err().contains("PTX line 8"), run.err());
    }

    @Test
    void strictModeFailsTheLaunch() {
        String out = Finished.java(Map.of("JCUDA_CPU_STRICT", "true"), CheckedLaunchTest.class.getName())
                .requireSuccess();

        assertTrue(out.startsWith("ran\n".repeat(3) + "cudaDeviceSynchronize failed with cudaErrorLaunchFailure"), out);
        assertTrue(out.contains("an allocation of 12 bytes") && out.contains("PTX line 8"), out);
    }
}
