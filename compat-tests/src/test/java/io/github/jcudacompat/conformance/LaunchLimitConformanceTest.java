package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.JCudaDriver.cuFuncSetBlockShape;
import static jcuda.driver.JCudaDriver.cuLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchCooperativeKernel;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuParamSetSize;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The statuses of launches whose sizes are wrong. */
@Conformance
@SuppressWarnings("deprecation")
class LaunchLimitConformanceTest extends InPrimaryContext {
    private static final String PTX = """
            .version 7.0
            .target sm_75
            .address_size 64
            .visible .entry plain() { ret; }
            .visible .entry bounded() .maxntid 64, 1, 1 { ret; }
            .visible .entry exact() .reqntid 64, 1, 1 { ret; }
            .visible .entry twelveBytes(.param .u64 a, .param .u32 b) { ret; }
            """;

    @ParameterizedTest
    @CsvSource({
        "plain, 0, 1, 1, 1, 0",
        "plain, 1, 65536, 1, 1, 0",
        "plain, 1, 1, 1025, 1, 0",
        "plain, 1, 1, 64, 64, 0",
        "plain, 1, 1, 1, 1, 49153",
        "bounded, 1, 1, 128, 1, 0",
        "exact, 1, 1, 32, 2, 0",
        "twelveBytes, 1, 1, 1, 1, 0"
    })
    void launchIsInvalid(String name, int gridX, int gridY, int blockX, int blockY, int sharedBytes) {
        CUfunction kernel = find(name);

        assertEquals(
                "CUDA_ERROR_INVALID_VALUE",
                failureOf(() ->
                        cuLaunchKernel(kernel, gridX, gridY, 1, blockX, blockY, 1, sharedBytes, null, null, null)));
    }

    @Test
    void cooperativeGridMustFitTheDevice() {
        CUfunction kernel = find("bounded");

        assertEquals(
                "CUDA_ERROR_COOPERATIVE_LAUNCH_TOO_LARGE",
                failureOf(() -> cuLaunchCooperativeKernel(kernel, 100_000, 1, 1, 64, 1, 1, 0, null, null)));
    }

    @Test
    void packedParametersMayEndEarlyButNotLate() {
        CUfunction kernel = find("twelveBytes");
        cuFuncSetBlockShape(kernel, 1, 1, 1);

        cuParamSetSize(kernel, 8);
        cuLaunch(kernel);
        cuParamSetSize(kernel, 16);

        assertEquals("CUDA_ERROR_LAUNCH_OUT_OF_RESOURCES", failureOf(() -> cuLaunch(kernel)));
    }

    @Test
    void launchThatIsRefusedInvalidatesACapture() {
        CUfunction kernel = find("bounded");
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);

        failureOf(() -> cuLaunchKernel(kernel, 0, 1, 1, 1, 1, 1, 0, stream, null, null));

        assertEquals(
                "CUDA_ERROR_STREAM_CAPTURE_INVALIDATED", failureOf(() -> cuStreamEndCapture(stream, new CUgraph())));
    }

    private CUfunction find(String name) {
        return Kernels.find(module(blank -> cuModuleLoadData(blank, PTX)), name);
    }
}
