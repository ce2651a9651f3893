package io.github.jcudacompat.conformance;

import static jcuda.runtime.JCuda.cudaArrayGetInfo;
import static jcuda.runtime.JCuda.cudaArraySurfaceLoadStore;
import static jcuda.runtime.JCuda.cudaCreateChannelDesc;
import static jcuda.runtime.JCuda.cudaCreateSurfaceObject;
import static jcuda.runtime.JCuda.cudaDestroySurfaceObject;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaFreeArray;
import static jcuda.runtime.JCuda.cudaFreeMipmappedArray;
import static jcuda.runtime.JCuda.cudaGetMipmappedArrayLevel;
import static jcuda.runtime.JCuda.cudaGetSurfaceObjectResourceDesc;
import static jcuda.runtime.JCuda.cudaMalloc3DArray;
import static jcuda.runtime.JCuda.cudaMallocArray;
import static jcuda.runtime.JCuda.cudaMallocMipmappedArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DFromArrayAsync;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArray;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemcpy3DAsync;
import static jcuda.runtime.JCuda.cudaMemcpyFromArray;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindSigned;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaResourceType.cudaResourceTypeArray;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaMipmappedArray;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaPos;
import jcuda.runtime.cudaResourceDesc;
import jcuda.runtime.cudaStream_t;
import jcuda.runtime.cudaSurfaceObject;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
@SuppressWarnings("deprecation")
class CudaArrayConformanceTest {
    private final cudaChannelFormatDesc ints = cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindSigned);
    private final cudaArray array = new cudaArray();

    @AfterEach
    void freeArray() {
        cudaFreeArray(array);
    }

    @Test
    void arrayDescribesItself() {
        cudaMalloc3DArray(array, ints, new cudaExtent(5, 4, 3), cudaArraySurfaceLoadStore);
        cudaChannelFormatDesc format = new cudaChannelFormatDesc();
        cudaExtent extent = new cudaExtent();
        int[] flags = {0};

        cudaArrayGetInfo(format, extent, flags, array);

        assertEquals(ints.toString(), format.toString());
        assertEquals("cudaExtent[width=5,height=4,depth=3]", extent.toString());
        assertEquals(cudaArraySurfaceLoadStore, flags[0]);
    }

    @Test
    void rectangleGoesInAndAPartComesOut() {
        cudaMallocArray(array, ints, 3, 2);
        cudaMemcpy2DToArray(
                array, 0, 0, Pointer.to(new int[] {1, 2, 3, -1, 4, 5, 6}), 16, 12, 2, cudaMemcpyHostToDevice);
        int[] part = new int[5];
        int[] all = new int[6];

        cudaMemcpy2DFromArrayAsync(Pointer.to(part), 12, array, 4, 0, 8, 2, cudaMemcpyDeviceToHost, new cudaStream_t());
        cudaMemcpyFromArray(Pointer.to(all), array, 0, 0, 24, cudaMemcpyDeviceToHost);

        assertArrayEquals(new int[] {2, 3, 0, 5, 6}, part);
        assertArrayEquals(new int[] {1, 2, 3, 4, 5, 6}, all);
    }

    @Test
    void boxGoesInAndACornerComesOut() {
        cudaMalloc3DArray(array, ints, new cudaExtent(4, 3, 2));
        cudaMemcpy3DParms in = new cudaMemcpy3DParms();
        in.srcPtr = pitched(IntStream.range(0, 24).toArray(), 16, 3);
        in.dstArray = array;
        in.extent = new cudaExtent(4, 3, 2);
        in.kind = cudaMemcpyHostToDevice;
        cudaMemcpy3D(in);

        int[] received = new int[12];
        cudaMemcpy3DParms out = new cudaMemcpy3DParms();
        out.srcArray = array;
        out.srcPos = new cudaPos(2, 2, 0);
        out.dstPtr = pitched(received, 12, 2);
        out.dstPos = new cudaPos(1, 1, 0);
        out.extent = new cudaExtent(2, 1, 2);
        out.kind = cudaMemcpyDeviceToHost;
        cudaMemcpy3DAsync(out, new cudaStream_t());
        cudaDeviceSynchronize();

        assertArrayEquals(new int[] {0, 0, 0, 0, 10, 11, 0, 0, 0, 0, 22, 23}, received);
    }

    @Test
    void boxWithoutAHeightHasItsOwn() {
        int[] received = new int[8];
        cudaMemcpy3DParms box = new cudaMemcpy3DParms();
        box.srcPtr.ptr = DeviceMemory.holding(Pointer.to(new int[] {1, 2}), 8);
        box.srcPtr.pitch = 4;
        box.dstPtr = pitched(received, 8, 0);
        box.dstPos = new cudaPos(4, 0, 1);
        box.extent = new cudaExtent(4, 2, 1);
        box.kind = cudaMemcpyDeviceToHost;

        cudaMemcpy3D(box);

        assertArrayEquals(new int[] {0, 0, 0, 0, 0, 1, 0, 2}, received);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    @Tag(Conformance.GPU_ONLY)
    void mipmappedArrayHasTheLevelsAskedFor() {
        cudaMipmappedArray mipmap = new cudaMipmappedArray();
        cudaMallocMipmappedArray(mipmap, ints, new cudaExtent(16, 8, 0), 3, 0);
        cudaArray level = new cudaArray();
        cudaExtent extent = new cudaExtent();

        cudaGetMipmappedArrayLevel(level, mipmap, 2);
        cudaArrayGetInfo(null, extent, null, level);

        assertEquals("cudaExtent[width=4,height=2,depth=0]", extent.toString());
        cudaFreeMipmappedArray(mipmap);
    }

    @Test
    @Tag(Conformance.GPU_ONLY)
    void surfaceRemembersItsArray() {
        cudaMallocArray(array, ints, 8, 8, cudaArraySurfaceLoadStore);
        cudaResourceDesc resource = new cudaResourceDesc();
        resource.resType = cudaResourceTypeArray;
        resource.array_array = array;
        cudaSurfaceObject surface = new cudaSurfaceObject();
        cudaResourceDesc readBack = new cudaResourceDesc();

        cudaCreateSurfaceObject(surface, resource);
        cudaGetSurfaceObjectResourceDesc(readBack, surface);

        assertEquals(array, readBack.array_array);
        cudaDestroySurfaceObject(surface);
    }

    private static cudaPitchedPtr pitched(int[] values, long pitch, long rows) {
        cudaPitchedPtr memory = new cudaPitchedPtr();
        memory.ptr = Pointer.to(values);
        memory.pitch = pitch;
        memory.xsize = pitch;
        memory.ysize = rows;
        return memory;
    }
}
