package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.driver.CUstreamAttrID.CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY;
import static jcuda.driver.CUsynchronizationPolicy.CU_SYNC_POLICY_YIELD;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_DEFERRED_MAPPING;
import static jcuda.driver.JCudaDriver.cuStreamGetAttribute;
import static jcuda.driver.JCudaDriver.cuStreamGetId;
import static jcuda.runtime.JCuda.cudaArraySparse;
import static jcuda.runtime.JCuda.cudaGetChannelDesc;
import static jcuda.runtime.JCuda.cudaMallocArray;
import static jcuda.runtime.JCuda.cudaMallocMipmappedArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DArrayToArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DAsync;
import static jcuda.runtime.JCuda.cudaMemcpy2DFromArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArrayAsync;
import static jcuda.runtime.JCuda.cudaMemcpy3DPeer;
import static jcuda.runtime.JCuda.cudaMemcpy3DPeerAsync;
import static jcuda.runtime.JCuda.cudaMemcpyArrayToArray;
import static jcuda.runtime.JCuda.cudaMemcpyFromArrayAsync;
import static jcuda.runtime.JCuda.cudaMemcpyToArray;
import static jcuda.runtime.JCuda.cudaMemcpyToArrayAsync;
import static jcuda.runtime.JCuda.cudaMipmappedArrayGetMemoryRequirements;
import static jcuda.runtime.JCuda.cudaMipmappedArrayGetSparseProperties;
import static jcuda.runtime.JCuda.cudaStreamCopyAttributes;
import static jcuda.runtime.JCuda.cudaStreamGetId;
import static jcuda.runtime.JCuda.cudaStreamSetAttribute;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindUnsigned;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static jcuda.runtime.cudaStreamAttrID.cudaStreamAttributeSynchronizationPolicy;
import static jcuda.runtime.cudaSynchronizationPolicy.cudaSyncPolicyYield;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import jcuda.Pointer;
import jcuda.driver.CUstream;
import jcuda.driver.CUstreamAttrValue;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaArrayMemoryRequirements;
import jcuda.runtime.cudaArraySparseProperties;
import jcuda.runtime.cudaChannelFormatDesc;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaMemcpy3DPeerParms;
import jcuda.runtime.cudaMipmappedArray;
import jcuda.runtime.cudaPitchedPtr;
import jcuda.runtime.cudaStreamAttrValue;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hands data from each of the runtime's rarer functions to the next, so that a fault in any shows at the end. */
@Conformance
@SuppressWarnings("deprecation")
class RuntimeRelayConformanceTest extends InPrimaryContext {
    private static final cudaChannelFormatDesc BYTES =
            new cudaChannelFormatDesc(8, 0, 0, 0, cudaChannelFormatKindUnsigned);

    private final byte[] content = DeviceMemory.randomBytes(8);
    private final byte[] back = new byte[8];

    @Test
    void bytesPassThroughCudaArrays() {
        cudaStream_t ordered = new cudaStream_t(stream);
        cudaArray first = array();
        cudaArray second = array();

        cudaMemcpyToArray(first, 1, 1, Pointer.to(content), 4, cudaMemcpyHostToDevice);
        cudaMemcpyToArrayAsync(first, 5, 1, Pointer.to(content).withByteOffset(4), 4, cudaMemcpyHostToDevice, ordered);
        cudaMemcpyArrayToArray(second, 2, 3, first, 1, 1, 8, cudaMemcpyDeviceToDevice);
        cudaMemcpyFromArrayAsync(Pointer.to(back), second, 2, 3, 8, cudaMemcpyDeviceToHost, ordered);

        assertArrayEquals(content, back);
        assertEquals(
                BYTES.toString(),
                filled(new cudaChannelFormatDesc(), format -> cudaGetChannelDesc(format, first))
                        .toString());
    }

    @Test
    void rectanglePassesThroughCudaArrays() {
        cudaStream_t ordered = new cudaStream_t(stream);
        Pointer pitched = zeroed(64);
        cudaArray first = array();
        cudaArray second = array();

        cudaMemcpy2DAsync(pitched, 32, Pointer.to(content), 4, 4, 2, cudaMemcpyHostToDevice, ordered);
        cudaMemcpy2DToArrayAsync(first, 3, 1, pitched, 32, 4, 2, cudaMemcpyDeviceToDevice, ordered);
        cudaMemcpy2DArrayToArray(second, 5, 2, first, 3, 1, 4, 2, cudaMemcpyDeviceToDevice);
        cudaMemcpy2DFromArray(Pointer.to(back), 4, second, 5, 2, 4, 2, cudaMemcpyDeviceToHost);

        assertArrayEquals(content, back);
    }

    @Test
    void boxPassesBetweenPeers() {
        cudaMemcpy3DPeerParms box = new cudaMemcpy3DPeerParms();
        box.extent = new cudaExtent(2, 2, 2);
        box.srcPtr = planes(holding(Pointer.to(content), 8));
        box.dstPtr = planes(zeroed(8));

        cudaMemcpy3DPeer(box);
        box.srcPtr = box.dstPtr;
        box.dstPtr = planes(zeroed(8));
        cudaMemcpy3DPeerAsync(box, new cudaStream_t(stream));

        assertArrayEquals(content, read(box.dstPtr.ptr, 8).array());
    }

    @Test
    void streamIsTheSameInBothApis() {
        cudaStream_t other = owned(new cudaStream_t(), JCuda::cudaStreamCreate, JCuda::cudaStreamDestroy);
        cudaStreamAttrValue policy = new cudaStreamAttrValue();
        policy.syncPolicy = cudaSyncPolicyYield;

        cudaStreamSetAttribute(other, cudaStreamAttributeSynchronizationPolicy, policy);
        cudaStreamCopyAttributes(new cudaStream_t(stream), other);

        assertEquals(
                CU_SYNC_POLICY_YIELD,
                filled(
                                new CUstreamAttrValue(),
                                value ->
                                        cuStreamGetAttribute(stream, CU_STREAM_ATTRIBUTE_SYNCHRONIZATION_POLICY, value))
                        .syncPolicy);
        assertEquals(longOf(id -> cuStreamGetId(new CUstream(other), id)), longOf(id -> cudaStreamGetId(other, id)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    @Tag(Conformance.GPU_ONLY)
    void mipmappedArraysWithoutMemoryTellWhatTheyNeed() {
        cudaArraySparseProperties tiles = new cudaArraySparseProperties();
        cudaArrayMemoryRequirements needs = new cudaArrayMemoryRequirements();

        cudaMipmappedArrayGetSparseProperties(tiles, mipmapped(cudaArraySparse));
        cudaMipmappedArrayGetMemoryRequirements(needs, mipmapped(CUDA_ARRAY3D_DEFERRED_MAPPING), 0);

        assertEquals(1 << 16, tiles.tileExtent.width * tiles.tileExtent.height);
        assertTrue(needs.size >= 512 * 512 + 256 * 256);
    }

    private cudaMipmappedArray mipmapped(int flags) {
        return owned(
                new cudaMipmappedArray(),
                blank -> cudaMallocMipmappedArray(blank, BYTES, new cudaExtent(512, 512, 0), 2, flags),
                JCuda::cudaFreeMipmappedArray);
    }

    private cudaArray array() {
        return owned(new cudaArray(), blank -> cudaMallocArray(blank, BYTES, 16, 4), JCuda::cudaFreeArray);
    }

    private static cudaPitchedPtr planes(Pointer memory) {
        cudaPitchedPtr planes = new cudaPitchedPtr();
        planes.ptr = memory;
        planes.pitch = 2;
        planes.xsize = 2;
        planes.ysize = 2;
        return planes;
    }
}
