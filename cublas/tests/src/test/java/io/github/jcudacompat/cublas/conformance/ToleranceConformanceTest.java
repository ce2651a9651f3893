package io.github.jcudacompat.cublas.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.JCuda.cudaMallocArray;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMemAdvise;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemset;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetAccessedBy;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetPreferredLocation;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseSetReadMostly;
import static jcuda.runtime.cudaMemoryAdvise.cudaMemAdviseUnsetAccessedBy;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.JITOptions;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaError;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaMemcpyKind;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arguments that look like mistakes, and that upstream runs all the same. */
@Conformance
class ToleranceConformanceTest extends InPrimaryContext {
    private static final String PARAMETERS = """
            struct Pair { double real; int whole; };
            extern "C" __global__ void unpack(float* out, float4 vector, Pair pair) {
                out[0] = vector.x; out[1] = vector.w; out[2] = pair.real; out[3] = pair.whole;
            }
            """;

    @Test
    void kernelTakesAPartOfALongArrayAndAStructWithoutItsPadding() {
        float[] vectors = new float[40_000];
        vectors[20_000] = 1;
        vectors[20_003] = 2;
        byte[] pair = ByteBuffer.allocate(12)
                .order(ByteOrder.nativeOrder())
                .putDouble(3)
                .putInt(4)
                .array();
        CUfunction unpack = kernel(PARAMETERS, "unpack");

        for (Pointer struct : List.of(
                Pointer.to(pair), Pointer.to(ByteBuffer.allocateDirect(12).put(pair)))) {
            CUdeviceptr out = zeroed(4 * Sizeof.FLOAT);
            Kernels.launch(unpack, 1, Pointer.to(out), Pointer.to(vectors).withByteOffset(80_000), struct);

            assertArrayEquals(new float[] {1, 2, 3, 4}, floats(out, 4));
        }
    }

    @ParameterizedTest
    @CsvSource({"17, 8", "21, 16"})
    @Tag(Conformance.GPU_ONLY)
    void compressedArrayIsCopiedInBlocks(int format, int blockBytes) {
        cudaArray array = owned(
                new cudaArray(),
                made -> cudaMallocArray(made, new cudaChannelFormatDesc(8, 8, 8, 8, format), 64, 64),
                JCuda::cudaFreeArray);
        byte[] sent = filled(new byte[16 * 16 * blockBytes], new Random(format)::nextBytes);
        byte[] received = new byte[sent.length];
        cudaMemcpy3DParms up = new cudaMemcpy3DParms();
        cudaMemcpy3DParms down = new cudaMemcpy3DParms();
        up.dstArray = down.srcArray = array;
        up.extent = down.extent = new cudaExtent(64, 64, 1);
        up.srcPtr.pitch = down.dstPtr.pitch = 16L * blockBytes;
        up.srcPtr.ysize = down.dstPtr.ysize = 16;
        up.srcPtr.ptr = Pointer.to(sent);
        down.dstPtr.ptr = Pointer.to(received);
        up.kind = cudaMemcpyKind.cudaMemcpyHostToDevice;
        down.kind = cudaMemcpyKind.cudaMemcpyDeviceToHost;

        cudaMemcpy3D(up);
        cudaMemcpy3D(down);

        assertArrayEquals(sent, received);
    }

    @Test
    void adviceNamesADeviceThatDoesNotExist() {
        Pointer managed =
                owned(new Pointer(), made -> cudaMallocManaged(made, 4096, JCuda.cudaMemAttachGlobal), JCuda::cudaFree);
        JCuda.setExceptionsEnabled(false);

        for (int advice :
                List.of(cudaMemAdviseSetPreferredLocation, cudaMemAdviseSetAccessedBy, cudaMemAdviseUnsetAccessedBy)) {
            assertEquals(cudaError.cudaErrorInvalidDevice, cudaMemAdvise(managed, 4096, advice, 99));
            assertEquals(cudaError.cudaErrorInvalidDevice, cudaGetLastError());
        }
        assertEquals(cudaError.cudaSuccess, cudaMemAdvise(managed, 4096, cudaMemAdviseSetReadMostly, 99));
    }

    @Test
    void nameIsOfferedMoreRoomThanItsArrayHas() {
        byte[] exact = filled(new byte[128], name -> cuDeviceGetName(name, 128, device));

        assertArrayEquals(exact, filled(new byte[128], name -> cuDeviceGetName(name, 256, device)));
    }

    @Test
    void logIsOfferedMoreRoomThanItsArrayHas() {
        JITOptions options = new JITOptions();
        options.putBytes(CU_JIT_ERROR_LOG_BUFFER, new byte[1024]);
        options.putInt(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 2048);
        Pointer ptx = Pointer.to((Kernels.ptx(Kernels.ADD) + "\0").getBytes(StandardCharsets.US_ASCII));

        assertNotEquals(new CUmodule(), module(made -> cuModuleLoadDataJIT(made, ptx, options)));
    }

    @Test
    void readOnlyViewOfWritableMemoryIsATarget() {
        ByteBuffer target = ByteBuffer.allocateDirect(Sizeof.INT).order(ByteOrder.nativeOrder());

        cuMemcpyDtoH(Pointer.to(target.asReadOnlyBuffer()), holding(Kernels.value(42), Sizeof.INT), Sizeof.INT);

        assertEquals(42, target.getInt(0));
    }

    @Test
    void arrayWhereDeviceMemoryBelongsGivesAStatus() {
        JCuda.setExceptionsEnabled(false);

        assertEquals(cudaError.cudaErrorInvalidValue, cudaMemset(Pointer.to(new int[1]), 0, Sizeof.INT));
        assertEquals(cudaError.cudaSuccess, cudaMemset(Pointer.to(new int[0]), 0, 0));
        cudaGetLastError();
    }

    @Test
    void operandThatCublasDoesNotReadMayBeAnArray() {
        cublasHandle handle = owned(new cublasHandle(), JCublas2::cublasCreate, JCublas2::cublasDestroy);
        Pointer one = Pointer.to(new float[] {1});
        Pointer zero = Pointer.to(new float[1]);
        CUdeviceptr matrix = holding(Pointer.to(new float[] {1, 2, 3, 4}), 4 * Sizeof.FLOAT);
        CUdeviceptr transposed = zeroed(4 * Sizeof.FLOAT);

        JCublas2.cublasSaxpy(handle, 0, one, zero, 1, zero, 1);
        JCublas2.cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, 2, 2, one, matrix, 2, zero, zero, 2, transposed, 2);

        assertArrayEquals(new float[] {1, 3, 2, 4}, floats(transposed, 4));
    }
}
