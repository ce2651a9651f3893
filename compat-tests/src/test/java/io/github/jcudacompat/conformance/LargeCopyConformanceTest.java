package io.github.jcudacompat.conformance;

import static jcuda.driver.JCudaDriver.cuArray3DCreate;
import static jcuda.driver.JCudaDriver.cuMemAddressFree;
import static jcuda.driver.JCudaDriver.cuMemAddressReserve;
import static jcuda.driver.JCudaDriver.cuMemCreate;
import static jcuda.driver.JCudaDriver.cuMemMap;
import static jcuda.driver.JCudaDriver.cuMemSetAccess;
import static jcuda.driver.JCudaDriver.cuMemUnmap;
import static jcuda.driver.JCudaDriver.cuMemcpy3D;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD8;
import static jcuda.runtime.JCuda.cudaMallocArray;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemcpy2DFromArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArray;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemcpyFromArray;
import static jcuda.runtime.JCuda.cudaMemcpyToArray;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUarray;
import jcuda.driver.CUarray_format;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUmemAccessDesc;
import jcuda.driver.CUmemAccess_flags;
import jcuda.driver.CUmemAllocationProp;
import jcuda.driver.CUmemAllocationType;
import jcuda.driver.CUmemGenericAllocationHandle;
import jcuda.driver.CUmemLocation;
import jcuda.driver.CUmemLocationType;
import jcuda.driver.CUmemorytype;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaChannelFormatKind;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPos;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies that are large enough to be cut into blocks arrive whole, or are refused whole. */
@Conformance
class LargeCopyConformanceTest extends InPrimaryContext {
    private static final int MAPPED_BYTES = 8 << 20;

    @ParameterizedTest
    @CsvSource({
        "true,  1000, 300, 9,  4, 2, 1", "true,  64,   10,  2000, 0, 1, 3", "true,  4096, 2500, 1, 8, 5, 0",
        "false, 1000, 300, 9,  4, 2, 1", "false, 64,   10,  2000, 0, 1, 3", "false, 2048, 500, 6,  0, 0, 0"
    })
    void boxArrivesAtItsPlace(boolean inArray, int width, int rows, int planes, int x, int y, int z) {
        int pitch = width + 2 * x;
        int height = rows + 2 * y;
        int depth = planes + 2 * z;
        byte[] model = random(pitch * height * depth);
        byte[] box = random(width * rows * planes);
        CUarray array = inArray ? floatArray(pitch / Float.BYTES, height, depth == 1 ? 0 : depth) : null;
        CUdeviceptr memory = inArray ? null : zeroed(model.length);
        Place whole = new Place(array, memory, pitch, height, 0, 0, 0);
        Place inner = new Place(array, memory, pitch, height, x, y, z);
        cuMemcpy3D(whole.upload(model, pitch, height, depth));

        cuMemcpy3D(inner.upload(box, width, rows, planes));

        for (int row = 0; row < rows * planes; row++) {
            System.arraycopy(box, row * width, model, ((z + row / rows) * height + y + row % rows) * pitch + x, width);
        }
        assertArrayEquals(box, inner.download(width, rows, planes));
        assertArrayEquals(model, whole.download(pitch, height, depth));
        // One row is too small to be cut up, so this shows that no mistake has cancelled itself out.
        Place lastRow = new Place(array, memory, pitch, height, x, y + rows - 1, z + planes - 1);
        assertArrayEquals(Arrays.copyOfRange(box, box.length - width, box.length), lastRow.download(width, 1, 1));
    }

    @Test
    void boxThatLeavesItsArrayWritesNothing() {
        byte[] before = random(4096 * 512 * 4);
        Place whole = new Place(floatArray(1024, 512, 4), null, 4096, 512, 0, 0, 0);
        cuMemcpy3D(whole.upload(before, 4096, 512, 4));
        Place shifted = new Place(whole.array(), null, 4096, 512, 0, 0, 1);

        assertThrows(CudaException.class, () -> cuMemcpy3D(shifted.upload(new byte[before.length], 4096, 512, 4)));

        assertArrayEquals(before, whole.download(4096, 512, 4));
    }

    @Test
    @SuppressWarnings("deprecation")
    void runtimeCopiesRowsOfAnArray() {
        int width = 4000;
        byte[] sent = random(width * 1000);
        byte[] received = new byte[sent.length];
        byte[] part = new byte[(width - 8) * 900];
        cudaChannelFormatDesc format =
                new cudaChannelFormatDesc(32, 0, 0, 0, cudaChannelFormatKind.cudaChannelFormatKindFloat);
        cudaArray array =
                owned(new cudaArray(), made -> cudaMallocArray(made, format, width / 4, 1010), JCuda::cudaFreeArray);

        cudaMemcpyToArray(array, 0, 10, Pointer.to(sent), sent.length, cudaMemcpyHostToDevice);
        cudaMemcpy2DFromArray(Pointer.to(part), width - 8, array, 8, 110, width - 8, 900, cudaMemcpyDeviceToHost);
        assertArrayEquals(Arrays.copyOfRange(sent, 100 * width + 8, 101 * width), Arrays.copyOf(part, width - 8));
        cudaMemcpy2DToArray(array, 8, 110, Pointer.to(part), width - 8, width - 8, 900, cudaMemcpyHostToDevice);
        cudaMemcpyFromArray(Pointer.to(received), array, 0, 10, sent.length, cudaMemcpyDeviceToHost);
        assertArrayEquals(sent, received);

        cudaMemcpy3DParms box = new cudaMemcpy3DParms();
        box.srcArray = array;
        box.srcPos = new cudaPos(2, 110, 0);
        box.dstPtr.ptr = Pointer.to(received);
        box.dstPtr.pitch = width - 8;
        box.dstPtr.ysize = 900;
        box.extent = new cudaExtent(width / 4 - 2, 900, 1);
        box.kind = cudaMemcpyDeviceToHost;
        cudaMemcpy3D(box);
        assertArrayEquals(part, Arrays.copyOf(received, part.length));
    }

    @ParameterizedTest
    @CsvSource({"1, 3000001, 0", "1, 3000000, 0", "700, 4001, 6"})
    void rowsPassThroughEveryKindOfHostMemory(int rows, int width, int gap) {
        int bytes = rows * (width + gap) + 16;
        byte[] sent = random(rows * width);
        byte[] received = new byte[sent.length];
        List<Pointer> stops = List.of(
                Pointer.to(new int[bytes / 4]).withByteOffset(4),
                Pointer.to(new int[bytes / 4]),
                pinned(bytes).withByteOffset(1),
                Pointer.to(new double[bytes / 8]).withByteOffset(3),
                Pointer.to(ByteBuffer.allocateDirect(bytes)),
                Pointer.to(new short[bytes / 2]));

        Pointer from = Pointer.to(sent);
        int fromPitch = width;
        for (Pointer stop : stops) {
            cudaMemcpy2D(stop, width + gap, from, fromPitch, width, rows, cudaMemcpyHostToHost);
            from = stop;
            fromPitch = width + gap;
        }
        cudaMemcpy2D(Pointer.to(received), width, from, fromPitch, width, rows, cudaMemcpyHostToHost);

        assertArrayEquals(sent, received);
    }

    @ParameterizedTest
    @ValueSource(strings = {"unmapped", "inaccessible", "read-only", "writable"})
    @Tag(Conformance.GPU_ONLY)
    @Tag(Conformance.CORRECTED)
    void uploadIntoAReservationNeedsAllOfItWritable(String secondHalf) {
        CUdeviceptr reserved = owned(
                new CUdeviceptr(),
                start -> cuMemAddressReserve(start, 2L * MAPPED_BYTES, 0, new CUdeviceptr(), 0),
                start -> cuMemAddressFree(start, 2L * MAPPED_BYTES));
        map(reserved, CUmemAccess_flags.CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
        CUdeviceptr second = reserved.withByteOffset(MAPPED_BYTES);
        switch (secondHalf) {
            case "inaccessible" -> map(second, CUmemAccess_flags.CU_MEM_ACCESS_FLAGS_PROT_NONE);
            case "read-only" -> map(second, CUmemAccess_flags.CU_MEM_ACCESS_FLAGS_PROT_READ);
            case "writable" -> map(second, CUmemAccess_flags.CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
            default ->
                assertThrows(
                        CudaException.class,
                        () -> cuMemcpyDtoH(Pointer.to(new byte[2 * MAPPED_BYTES]), reserved, 2L * MAPPED_BYTES));
        }
        cuMemsetD8(reserved, (byte) 0, MAPPED_BYTES);
        byte[] sent = random(2 * MAPPED_BYTES);

        if (secondHalf.equals("writable")) {
            cuMemcpyHtoD(reserved, Pointer.to(sent), sent.length);
            assertArrayEquals(sent, read(reserved, sent.length).array());
        } else {
            assertThrows(CudaException.class, () -> cuMemcpyHtoD(reserved, Pointer.to(sent), sent.length));
            assertArrayEquals(
                    new byte[MAPPED_BYTES], read(reserved, MAPPED_BYTES).array());
        }
    }

    /** A corner in a CUDA array or in pitched memory. */
    private record Place(CUarray array, CUdeviceptr memory, int pitch, int height, int x, int y, int z) {
        CUDA_MEMCPY3D upload(byte[] bytes, int width, int rows, int planes) {
            CUDA_MEMCPY3D copy = sized(width, rows, planes);
            copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
            copy.srcHost = Pointer.to(bytes);
            copy.srcPitch = width;
            copy.srcHeight = rows;
            copy.dstMemoryType = memoryType();
            copy.dstArray = array;
            copy.dstDevice = memory;
            copy.dstPitch = pitch;
            copy.dstHeight = height;
            copy.dstXInBytes = x;
            copy.dstY = y;
            copy.dstZ = z;
            return copy;
        }

        byte[] download(int width, int rows, int planes) {
            byte[] bytes = new byte[width * rows * planes];
            CUDA_MEMCPY3D copy = sized(width, rows, planes);
            copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
            copy.dstHost = Pointer.to(bytes);
            copy.dstPitch = width;
            copy.dstHeight = rows;
            copy.srcMemoryType = memoryType();
            copy.srcArray = array;
            copy.srcDevice = memory;
            copy.srcPitch = pitch;
            copy.srcHeight = height;
            copy.srcXInBytes = x;
            copy.srcY = y;
            copy.srcZ = z;
            cuMemcpy3D(copy);
            return bytes;
        }

        private int memoryType() {
            return array == null ? CUmemorytype.CU_MEMORYTYPE_DEVICE : CUmemorytype.CU_MEMORYTYPE_ARRAY;
        }

        private static CUDA_MEMCPY3D sized(int width, int rows, int planes) {
            CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
            copy.WidthInBytes = width;
            copy.Height = rows;
            copy.Depth = planes;
            return copy;
        }
    }

    private CUarray floatArray(int width, int height, int depth) {
        CUDA_ARRAY3D_DESCRIPTOR shape = CudaArrays.shape(CUarray_format.CU_AD_FORMAT_FLOAT, width, height, 0);
        shape.Depth = depth;
        return owned(new CUarray(), array -> cuArray3DCreate(array, shape), JCudaDriver::cuArrayDestroy);
    }

    private void map(CUdeviceptr address, int access) {
        CUmemAllocationProp properties = new CUmemAllocationProp();
        properties.type = CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
        properties.location = new CUmemLocation();
        properties.location.type = CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;
        CUmemGenericAllocationHandle physical = owned(
                new CUmemGenericAllocationHandle(),
                made -> cuMemCreate(made, MAPPED_BYTES, properties, 0),
                JCudaDriver::cuMemRelease);
        owned(
                address,
                start -> cuMemMap(start, MAPPED_BYTES, 0, physical, 0),
                start -> cuMemUnmap(start, MAPPED_BYTES));
        CUmemAccessDesc allowed = new CUmemAccessDesc();
        allowed.location = properties.location;
        allowed.flags = access;
        cuMemSetAccess(address, MAPPED_BYTES, new CUmemAccessDesc[] {allowed}, 1);
    }

    private static byte[] random(int count) {
        byte[] bytes = new byte[count];
        new SplittableRandom(count).nextBytes(bytes);
        return bytes;
    }
}
