package jcuda.compat.cpu.internal;

import static jcuda.driver.CUresult.CUDA_ERROR_ILLEGAL_ADDRESS;
import static jcuda.driver.CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_GLOBAL;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuEventCreate;
import static jcuda.driver.JCudaDriver.cuEventQuery;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaDeviceReset;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMallocHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUevent;
import jcuda.driver.CUfunction;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A kernel's fault never touches the JVM, and stays with its context as on a GPU. */
class FaultTest extends WithKernels {
    private static final String ILLEGAL = "CUDA_ERROR_ILLEGAL_ADDRESS";
    private static final String STORE = "st.global.u32 [a], 1;";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            st.global.u32 [a + 20], 1; | ILLEGAL_ADDRESS    | 8 bytes past the end of an allocation of 12 bytes
            st.global.u32 [a + -4], 1; | ILLEGAL_ADDRESS    | 4 bytes before the start of an allocation of 12 bytes
            st.global.u32 [a + 2], 1;  | MISALIGNED_ADDRESS | PTX line 7
            trap;                      | LAUNCH_FAILED      | PTX line 7
            """)
    void launchSucceedsAndTheNextWaitFails(String body, String status, String explanation) {
        launch(kernel(body), allocate(12), null);

        assertExplained("CUDA_ERROR_" + status, explanation, JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void freedMemoryIsNamed() {
        CUfunction kernel = kernel(STORE);
        Pointer memory = allocate(4);
        Pointer alias = memory.withByteOffset(0);
        cudaFree(memory);

        launch(kernel, alias, null);

        assertExplained(ILLEGAL, "in device memory that has been freed", JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void variableIsNamedAndCannotBeFreed() {
        CUmodule module = load(ptx(".global .u32 table[3];", "st.global.u32 [a + 12], 1;"));
        CUdeviceptr table = made(new CUdeviceptr(), address -> cuModuleGetGlobal(address, null, module, "table"));

        assertExplained("CUDA_ERROR_INVALID_VALUE", "the variable table", () -> cuMemFree(table));
        launch(find(module, "k"), table, null);
        assertExplained(ILLEGAL, "past the end of the variable table of 12 bytes", JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void everyCallFailsUntilTheReset() {
        Pointer memory = allocate(4);
        cublasHandle blas = made(new cublasHandle(), JCublas2::cublasCreate);
        CUevent event = made(new CUevent(), blank -> cuEventCreate(blank, 0));
        CUfunction kernel = kernel(STORE);
        String why = "null pointer";

        launch(kernel, new Pointer(), null);

        assertExplained("cudaErrorIllegalAddress", why, () -> ints(memory, 1));
        assertExplained("cudaErrorIllegalAddress", why, () -> allocate(4));
        assertExplained(ILLEGAL, why, () -> launch(kernel, memory, null));
        assertExplained(ILLEGAL, why, () -> cuEventQuery(event));
        assertExplained(
                "CUBLAS_STATUS_EXECUTION_FAILED",
                why,
                () -> JCublas2.cublasSscal(blas, 1, Pointer.to(new float[] {2}), memory, 1));
        cudaDeviceReset();
        Pointer fresh = allocate(4);
        launch(kernel(STORE), fresh, null);
        assertArrayEquals(new int[] {1}, ints(fresh, 1));
    }

    @Test
    void anotherContextGoesOn() {
        Pointer memory = holding(Pointer.to(new int[] {5}), 4);
        CUcontext own = made(new CUcontext(), blank -> cuCtxCreate(blank, 0, new CUdevice()));
        launch(kernel(STORE), new Pointer(), null);

        assertExplained(ILLEGAL, "null pointer", JCudaDriver::cuCtxSynchronize);
        cuCtxDestroy(own);
        assertArrayEquals(new int[] {5}, ints(memory, 1));
    }

    @Test
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void faultEndsAKernelThatWaitsOnAnotherStream() {
        cudaFree(new Pointer());
        Pointer flags = made(new Pointer(), blank -> cudaMallocHost(blank, 8));
        ByteBuffer seen = flags.getByteBuffer().putLong(0, 0);
        String wait = "st.u32 [a + 4], 1; again: ld.volatile.u32 x, [a]; setp.eq.u32 q, x, 0; @q bra again;";

        launch(kernel(wait), flags, stream());
        while (seen.getInt(4) == 0) {
            LockSupport.parkNanos(100_000);
        }
        launch(kernel("trap;"), flags, stream());

        assertExplained("CUDA_ERROR_LAUNCH_FAILED", "trap", JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void queuedWorkIsSkippedAndACallbackIsToldWhy() {
        CUstream stream = stream();
        CUfunction kernel = kernel(STORE);
        Pointer pinned = made(new Pointer(), blank -> cudaMallocHost(blank, 4));
        ByteBuffer seen = pinned.getByteBuffer().putInt(0, 0);
        CompletableFuture<Void> gate = new CompletableFuture<>();
        List<Object> calls = new CopyOnWriteArrayList<>();
        cuLaunchHostFunc(stream, none -> gate.join(), null);
        launch(kernel, new Pointer(), stream);
        launch(kernel, pinned, stream);
        cuLaunchHostFunc(stream, calls::add, "host function");
        cuStreamAddCallback(stream, (same, status, none) -> calls.add(status), null, 0);

        gate.complete(null);

        assertExplained(ILLEGAL, "null pointer", () -> cuStreamSynchronize(stream));
        assertEquals(List.of(CUDA_ERROR_ILLEGAL_ADDRESS), calls);
        assertEquals(0, seen.getInt(0));
    }

    @Test
    void exceptionInsideALaunchBecomesItsFailure() {
        CUfunction kernel = find(
                load(ptx(
                        ".extern .func (.param .b32 r) vprintf(.param .b64 f, .param .b64 v);"
                                + " .global .b8 text[2] = {33, 0};",
                        ".param .b64 f; .param .b64 v; .param .b32 r; cvta.global.u64 a, text; st.param.b64 [f], a;"
                                + " st.param.b64 [v], 0; call (r), vprintf, (f, v);")),
                "k");
        PrintStream out = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()) {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                throw new IllegalStateException("cannot print " + (char) bytes[offset]);
            }
        });
        try {
            launch(kernel, new Pointer(), null);
        } finally {
            System.setOut(out);
        }

        assertExplained("CUDA_ERROR_LAUNCH_FAILED", "cannot print !", JCudaDriver::cuCtxSynchronize);
    }

    @Test
    void graphWhoseLibraryCallHasLostItsOperandFaults() {
        CUstream stream = stream();
        Pointer x = holding(Pointer.to(new float[] {3}), 4);
        cublasHandle blas = made(new cublasHandle(), JCublas2::cublasCreate);
        JCublas2.cublasSetStream(blas, new cudaStream_t(stream));
        cuStreamBeginCapture(stream, CU_STREAM_CAPTURE_MODE_GLOBAL);
        JCublas2.cublasSscal(blas, 1, Pointer.to(new float[] {2}), x, 1);
        CUgraph graph = made(new CUgraph(), blank -> cuStreamEndCapture(stream, blank));
        CUgraphExec executable = made(new CUgraphExec(), blank -> cuGraphInstantiate(blank, graph, 0));
        cuGraphLaunch(executable, stream);
        cuGraphLaunch(executable, stream);
        assertArrayEquals(new int[] {Float.floatToIntBits(12)}, ints(x, 1));

        cudaFree(x);
        cuGraphLaunch(executable, stream);

        assertExplained(ILLEGAL, "in a node of a graph, x points into", () -> cuStreamSynchronize(stream));
    }
}
