package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_ARRAY;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_DEVICE;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.JCudaDriver.cuArray3DCreate;
import static jcuda.driver.JCudaDriver.cuMemcpy;
import static jcuda.driver.JCudaDriver.cuMemcpy2D;
import static jcuda.driver.JCudaDriver.cuMemcpy2DAsync;
import static jcuda.driver.JCudaDriver.cuMemcpy2DUnaligned;
import static jcuda.driver.JCudaDriver.cuMemcpy3D;
import static jcuda.driver.JCudaDriver.cuMemcpy3DAsync;
import static jcuda.driver.JCudaDriver.cuMemcpy3DPeer;
import static jcuda.driver.JCudaDriver.cuMemcpy3DPeerAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoAAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyPeer;
import static jcuda.driver.JCudaDriver.cuMemcpyPeerAsync;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMCPY3D_PEER;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPos;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Conformance
class DriverCopyConformanceTest extends InPrimaryContext {

    @ParameterizedTest
    @ValueSource(ints = {1, 1000, (40 << 20) + 3})
    void arraysGoThereAndBack(int bytes) {
        byte[] content = DeviceMemory.randomBytes(bytes + 5);
        byte[] expected = Arrays.copyOfRange(content, 5, bytes + 5);
        CUdeviceptr first = zeroed(bytes + 3L).withByteOffset(3);
        CUdeviceptr second = zeroed(bytes);

        cuMemcpyHtoD(first, Pointer.to(content).withByteOffset(5), bytes);
        cuMemcpyHtoDAsync(second, Pointer.to(expected), bytes, stream);

        assertArrayEquals(expected, read(first, bytes).array());
        assertArrayEquals(expected, filled(new byte[bytes], back -> cuMemcpyDtoH(Pointer.to(back), second, bytes)));
        assertArrayEquals(
                expected, filled(new byte[bytes], back -> cuMemcpyDtoHAsync(Pointer.to(back), first, bytes, stream)));
    }

    @Test
    void valuePassesThroughEveryCopyOnTheDevice() {
        CUdeviceptr memory = holding(Pointer.to(new int[] {7, 0, 0, 0, 0, 0, 0, 0}), 32);
        IntFunction<CUdeviceptr> at = index -> memory.withByteOffset(4L * index);

        cuMemcpyDtoD(at.apply(1), at.apply(0), 4);
        cuMemcpyDtoDAsync(at.apply(2), at.apply(1), 4, stream);
        cuMemcpy(at.apply(3), at.apply(2), 4);
        cuMemcpyAsync(at.apply(4), at.apply(3), 4, stream);
        cuMemcpyPeer(at.apply(5), context, at.apply(4), context, 4);
        cuMemcpyPeerAsync(at.apply(6), context, at.apply(5), context, 4, stream);

        assertArrayEquals(new int[] {7, 7, 7, 7, 7, 7, 7, 0}, ints(memory, 8));
    }

    @Test
    void valuePassesThroughEveryCopyOfACudaArray() {
        CUarray first = array(64, 0, 0);
        CUarray second = array(64, 0, 0);
        CUdeviceptr between = zeroed(8);
        byte[] content = DeviceMemory.randomBytes(8);
        byte[] back = new byte[8];

        cuMemcpyHtoA(first, 4, Pointer.to(content), 4);
        cuMemcpyHtoAAsync(first, 8, Pointer.to(content).withByteOffset(4), 4, stream);
        cuMemcpyAtoD(between, first, 4, 8);
        cuMemcpyDtoA(first, 32, between, 8);
        cuMemcpyAtoA(second, 16, first, 32, 8);
        cuMemcpyAtoH(Pointer.to(back), second, 16, 4);
        cuMemcpyAtoHAsync(Pointer.to(back).withByteOffset(4), second, 20, 4, stream);

        assertArrayEquals(content, back);
    }

    @ParameterizedTest
    @CsvSource({"5, 3, 0", "5, 3, 2", "3000, 700, 0", "3000, 700, 2"})
    void rectangleKeepsItsPlaceAndLeavesTheGapsAlone(int width, int height, int corner) {
        int pitch = width + 7;
        byte[] content = DeviceMemory.randomBytes(pitch * (height + corner));
        byte[] expected = new byte[content.length];
        for (int row = 0; row < height; row++) {
            System.arraycopy(content, (row + corner) * pitch + corner, expected, row * pitch, width);
        }
        CUDA_MEMCPY2D up = new CUDA_MEMCPY2D();
        up.srcMemoryType = CU_MEMORYTYPE_HOST;
        up.srcHost = Pointer.to(content);
        up.srcXInBytes = corner;
        up.srcY = corner;
        up.srcPitch = pitch;
        up.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        up.dstDevice = zeroed(4096L * height);
        up.dstPitch = 4096;
        up.WidthInBytes = width;
        up.Height = height;
        CUDA_MEMCPY2D down = new CUDA_MEMCPY2D();
        down.srcMemoryType = CU_MEMORYTYPE_DEVICE;
        down.srcDevice = up.dstDevice;
        down.srcPitch = 4096;
        down.dstMemoryType = CU_MEMORYTYPE_HOST;
        down.dstPitch = pitch;
        down.WidthInBytes = width;
        down.Height = height;

        cuMemcpy2D(up);

        for (Runnable copy : List.<Runnable>of(() -> cuMemcpy2DUnaligned(down), () -> cuMemcpy2DAsync(down, stream))) {
            byte[] back = new byte[content.length];
            down.dstHost = Pointer.to(back);
            copy.run();
            assertArrayEquals(expected, back);
        }
    }

    /** The defaults are undocumented, and the range check depends on them. The array is just long enough. */
    @Test
    void pitchAndHeightDefaultToTheLeastThatHoldsTheBox() {
        byte[] content = DeviceMemory.randomBytes(5 * 3 * 3);
        byte[] expected = new byte[8];
        IntStream.range(0, 8).forEach(i -> expected[i] = content[((1 + i / 4) * 3 + 1 + i / 2 % 2) * 5 + 3 + i % 2]);
        CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
        copy.srcMemoryType = CU_MEMORYTYPE_HOST;
        copy.srcHost = Pointer.to(content);
        copy.srcXInBytes = 3;
        copy.srcY = 1;
        copy.srcZ = 1;
        copy.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = zeroed(8);
        copy.WidthInBytes = 2;
        copy.Height = 2;
        copy.Depth = 2;
        cudaMemcpy3DParms inRuntime = new cudaMemcpy3DParms();
        inRuntime.srcPtr.ptr = Pointer.to(content);
        inRuntime.srcPtr.pitch = 5;
        inRuntime.srcPos = new cudaPos(3, 1, 1);
        inRuntime.dstPtr.ptr = zeroed(8);
        inRuntime.dstPtr.pitch = 2;
        inRuntime.extent = new cudaExtent(2, 2, 1);
        inRuntime.kind = cudaMemcpyHostToDevice;

        cuMemcpy3D(copy);
        cudaMemcpy3D(inRuntime);

        assertArrayEquals(expected, read(copy.dstDevice, 8).array());
        assertEquals(ByteBuffer.wrap(expected, 0, 4), read(inRuntime.dstPtr.ptr, 4));
    }

    @Test
    void boxGoesThroughACudaArray() {
        byte[] content = DeviceMemory.randomBytes(8 * 5 * 4);
        CUDA_MEMCPY3D up = new CUDA_MEMCPY3D();
        up.srcMemoryType = CU_MEMORYTYPE_HOST;
        up.srcHost = Pointer.to(content);
        up.srcXInBytes = 3;
        up.srcY = 2;
        up.srcZ = 1;
        up.srcPitch = 8;
        up.srcHeight = 5;
        up.dstMemoryType = CU_MEMORYTYPE_ARRAY;
        up.dstArray = array(4, 3, 2);
        up.WidthInBytes = 4;
        up.Height = 3;
        up.Depth = 2;
        CUDA_MEMCPY3D_PEER down = new CUDA_MEMCPY3D_PEER();
        down.srcMemoryType = CU_MEMORYTYPE_ARRAY;
        down.srcArray = up.dstArray;
        down.srcContext = context;
        down.dstMemoryType = CU_MEMORYTYPE_DEVICE;
        down.dstContext = context;
        down.dstPitch = 4;
        down.dstHeight = 3;
        down.WidthInBytes = 4;
        down.Height = 3;
        down.Depth = 2;
        ByteBuffer expected = ByteBuffer.allocate(24);
        IntStream.range(0, 6).forEach(row -> expected.put(content, ((1 + row / 3) * 5 + 2 + row % 3) * 8 + 3, 4));

        down.dstDevice = zeroed(24);
        cuMemcpy3D(up);
        cuMemcpy3DPeer(down);
        assertEquals(expected.rewind(), read(down.dstDevice, 24));

        Arrays.fill(content, (byte) 9);
        cuMemcpy3DAsync(up, stream);
        cuMemcpy3DPeerAsync(down, stream);
        assertArrayEquals(Arrays.copyOf(content, 24), read(down.dstDevice, 24).array());
    }

    private CUarray array(int width, int height, int depth) {
        CUDA_ARRAY3D_DESCRIPTOR shape = CudaArrays.shape(CU_AD_FORMAT_UNSIGNED_INT8, width, height, 0);
        shape.Depth = depth;
        return owned(new CUarray(), blank -> cuArray3DCreate(blank, shape), JCudaDriver::cuArrayDestroy);
    }
}
