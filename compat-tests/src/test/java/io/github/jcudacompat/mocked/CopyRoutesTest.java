package io.github.jcudacompat.mocked;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.verifyNoInteractions;

import io.github.jcudacompat.kit.Legacy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.blas.internal.api.ClassicCublasApi;
import jcuda.compat.blas.internal.api.CublasApi;
import jcuda.compat.blas.internal.backend.ClassicCublasBackend;
import jcuda.compat.blas.internal.backend.CublasBackend;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every function that copies a large array takes the pipeline, and so has its rate. */
class CopyRoutesTest {
    private static final int SIDE = 768;
    private static final int PITCH = SIDE * Float.BYTES;
    private static final int COUNT = SIDE * SIDE;
    private static final int BYTES = COUNT * Float.BYTES;
    private static final cudaStream_t STREAM = Legacy.set(new cudaStream_t(), "nativePointer", 77L);

    private final SimulatedDriver gpu = new SimulatedDriver(BYTES + PITCH);
    private final DriverApi driver = mock(DriverApi.class, gpu);
    private final RuntimeApi runtime = mock();
    private final CublasApi cublas = mock();
    private final ClassicCublasApi classic = mock();
    private final List<Runnable> restorers = List.of(
            Backend.DRIVER.substitute(driver),
            Backend.RUNTIME.substitute(runtime),
            CublasBackend.API.substitute(cublas),
            ClassicCublasBackend.API.substitute(classic));

    interface Route {
        void copy(CUdeviceptr device, Pointer array);
    }

    @AfterEach
    void restore() {
        restorers.forEach(Runnable::run);
    }

    static Stream<Arguments> routes() {
        return Stream.of(
                route(
                        "cudaMemcpy",
                        (device, array) -> JCuda.cudaMemcpy(device, array, BYTES, cudaMemcpyDefault),
                        (device, array) -> JCuda.cudaMemcpy(array, device, BYTES, cudaMemcpyDefault)),
                route(
                        "cudaMemcpyAsync",
                        (device, array) -> JCuda.cudaMemcpyAsync(device, array, BYTES, cudaMemcpyDefault, STREAM),
                        (device, array) -> JCuda.cudaMemcpyAsync(array, device, BYTES, cudaMemcpyDefault, STREAM)),
                route(
                        "cuMemcpy",
                        (device, array) -> JCudaDriver.cuMemcpyHtoD(device, array, BYTES),
                        (device, array) -> JCudaDriver.cuMemcpyDtoH(array, device, BYTES)),
                route(
                        "cuMemcpyAsync",
                        (device, array) -> JCudaDriver.cuMemcpyHtoDAsync(device, array, BYTES, new CUstream(STREAM)),
                        (device, array) -> JCudaDriver.cuMemcpyDtoHAsync(array, device, BYTES, new CUstream(STREAM))),
                route(
                        "cuMemcpy2D from the second row",
                        CopyRoutesTest::uploadRectangle,
                        CopyRoutesTest::downloadRectangle));
    }

    static Stream<Arguments> blasRoutes() {
        return Stream.of(
                route(
                        "vector",
                        (device, array) -> JCublas2.cublasSetVector(COUNT, 4, array, 1, device, 1),
                        (device, array) -> JCublas2.cublasGetVector(COUNT, 4, device, 1, array, 1)),
                route(
                        "asynchronous vector",
                        (device, array) -> JCublas2.cublasSetVectorAsync(COUNT, 4, array, 1, device, 1, STREAM),
                        (device, array) -> JCublas2.cublasGetVectorAsync(COUNT, 4, device, 1, array, 1, STREAM)),
                route(
                        "matrix",
                        (device, array) -> JCublas2.cublasSetMatrix(SIDE, SIDE, 4, array, SIDE, device, SIDE + 1),
                        (device, array) -> JCublas2.cublasGetMatrix(SIDE, SIDE, 4, device, SIDE + 1, array, SIDE)),
                route(
                        "classic vector",
                        (device, array) -> JCublas.cublasSetVector(COUNT, 4, array, 1, device, 1),
                        (device, array) -> JCublas.cublasGetVector(COUNT, 4, device, 1, array, 1)),
                route(
                        "classic matrix",
                        (device, array) -> JCublas.cublasSetMatrix(SIDE, SIDE, 4, array, SIDE, device, SIDE + 1),
                        (device, array) -> JCublas.cublasGetMatrix(SIDE, SIDE, 4, device, SIDE + 1, array, SIDE)));
    }

    @ParameterizedTest
    @MethodSource({"routes", "blasRoutes"})
    void arrayPassesThroughPinnedMemory(Route upload, Route download) {
        CUdeviceptr device = Legacy.withHandle(new CUdeviceptr(), gpu.address());
        int[] sent = new SplittableRandom(1).ints(COUNT).toArray();
        int[] received = new int[COUNT];

        upload.copy(device, Pointer.to(sent));
        download.copy(device, Pointer.to(received));

        // The simulated driver moves bytes only for the two functions that the pipeline calls.
        assertArrayEquals(sent, received);
        assertEquals(1, gpu.pinned.size());
        verifyNoInteractions(runtime, cublas, classic);
    }

    private static Arguments route(String name, Route upload, Route download) {
        return argumentSet(name, upload, download);
    }

    private static void uploadRectangle(CUdeviceptr device, Pointer array) {
        CUDA_MEMCPY2D copy = rectangle();
        copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
        copy.srcHost = array;
        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = device;
        copy.dstY = 1;
        JCudaDriver.cuMemcpy2D(copy);
    }

    private static void downloadRectangle(CUdeviceptr device, Pointer array) {
        CUDA_MEMCPY2D copy = rectangle();
        copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.srcDevice = device;
        copy.srcY = 1;
        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
        copy.dstHost = array;
        JCudaDriver.cuMemcpy2D(copy);
    }

    private static CUDA_MEMCPY2D rectangle() {
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.srcPitch = PITCH;
        copy.dstPitch = PITCH;
        copy.WidthInBytes = PITCH;
        copy.Height = SIDE;
        return copy;
    }
}
