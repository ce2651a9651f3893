package io.github.jcudacompat.siblings.conformance;

import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_RELAXED;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.jcufft.JCufft.CUFFT_FORWARD;
import static jcuda.jcufft.JCufft.cufftExecC2C;
import static jcuda.jcufft.JCufft.cufftPlan1d;
import static jcuda.jcufft.JCufft.cufftSetStream;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.JCudaDriver;
import jcuda.jcufft.JCufft;
import jcuda.jcufft.cufftHandle;
import jcuda.jcufft.cufftType;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;

/** A library's call on a stream that is being captured becomes a part of the graph. */
@Conformance
class CapturedSiblingsConformanceTest extends InPrimaryContext {
    @Test
    void transformRunsAtEachLaunchAndNotBefore() {
        float[] signal = {1, 0, 2, 0};
        CUdeviceptr data = holding(Pointer.to(signal), 4 * Sizeof.FLOAT);
        cufftHandle plan =
                owned(new cufftHandle(), blank -> cufftPlan1d(blank, 2, cufftType.CUFFT_C2C, 1), JCufft::cufftDestroy);
        cufftSetStream(plan, new cudaStream_t(stream));

        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_RELAXED);
        cufftExecC2C(plan, data, data, CUFFT_FORWARD);
        CUgraph graph = owned(new CUgraph(), blank -> cuStreamEndCapture(stream, blank), JCudaDriver::cuGraphDestroy);
        CUgraphExec executable =
                owned(new CUgraphExec(), blank -> cuGraphInstantiate(blank, graph, 0), JCudaDriver::cuGraphExecDestroy);

        assertArrayEquals(signal, floats(data, 4));
        cuGraphLaunch(executable, stream);
        assertArrayEquals(new float[] {3, 0, -1, 0}, floats(data, 4), 1e-6f);
        cuGraphLaunch(executable, stream);
        assertArrayEquals(new float[] {2, 0, 4, 0}, floats(data, 4), 1e-6f);
    }
}
