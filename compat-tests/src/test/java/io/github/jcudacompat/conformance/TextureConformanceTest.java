package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.floatOf;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.driver.CUaddress_mode.CU_TR_ADDRESS_MODE_MIRROR;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_NV12;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT16;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT;
import static jcuda.driver.CUfilter_mode.CU_TR_FILTER_MODE_LINEAR;
import static jcuda.driver.CUresourceViewFormat.CU_RES_VIEW_FORMAT_FLOAT_1X32;
import static jcuda.driver.CUresourcetype.CU_RESOURCE_TYPE_LINEAR;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_DEFERRED_MAPPING;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SPARSE;
import static jcuda.driver.JCudaDriver.CUDA_ARRAY3D_SURFACE_LDST;
import static jcuda.driver.JCudaDriver.CU_PARAM_TR_DEFAULT;
import static jcuda.driver.JCudaDriver.CU_TRSA_OVERRIDE_FORMAT;
import static jcuda.driver.JCudaDriver.CU_TRSF_NORMALIZED_COORDINATES;
import static jcuda.driver.JCudaDriver.cuArray3DCreate;
import static jcuda.driver.JCudaDriver.cuArray3DGetDescriptor;
import static jcuda.driver.JCudaDriver.cuArrayCreate;
import static jcuda.driver.JCudaDriver.cuArrayGetDescriptor;
import static jcuda.driver.JCudaDriver.cuArrayGetMemoryRequirements;
import static jcuda.driver.JCudaDriver.cuArrayGetPlane;
import static jcuda.driver.JCudaDriver.cuArrayGetSparseProperties;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoA;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayCreate;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayGetLevel;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayGetMemoryRequirements;
import static jcuda.driver.JCudaDriver.cuMipmappedArrayGetSparseProperties;
import static jcuda.driver.JCudaDriver.cuModuleGetSurfRef;
import static jcuda.driver.JCudaDriver.cuModuleGetTexRef;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuParamSetTexRef;
import static jcuda.driver.JCudaDriver.cuSurfObjectCreate;
import static jcuda.driver.JCudaDriver.cuSurfObjectGetResourceDesc;
import static jcuda.driver.JCudaDriver.cuSurfRefGetArray;
import static jcuda.driver.JCudaDriver.cuSurfRefSetArray;
import static jcuda.driver.JCudaDriver.cuTexObjectCreate;
import static jcuda.driver.JCudaDriver.cuTexObjectGetResourceDesc;
import static jcuda.driver.JCudaDriver.cuTexObjectGetResourceViewDesc;
import static jcuda.driver.JCudaDriver.cuTexObjectGetTextureDesc;
import static jcuda.driver.JCudaDriver.cuTexRefGetAddress;
import static jcuda.driver.JCudaDriver.cuTexRefGetAddressMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetArray;
import static jcuda.driver.JCudaDriver.cuTexRefGetBorderColor;
import static jcuda.driver.JCudaDriver.cuTexRefGetFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetFlags;
import static jcuda.driver.JCudaDriver.cuTexRefGetFormat;
import static jcuda.driver.JCudaDriver.cuTexRefGetMaxAnisotropy;
import static jcuda.driver.JCudaDriver.cuTexRefGetMipmapFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefGetMipmapLevelBias;
import static jcuda.driver.JCudaDriver.cuTexRefGetMipmapLevelClamp;
import static jcuda.driver.JCudaDriver.cuTexRefGetMipmappedArray;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddress;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddress2D;
import static jcuda.driver.JCudaDriver.cuTexRefSetAddressMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetArray;
import static jcuda.driver.JCudaDriver.cuTexRefSetBorderColor;
import static jcuda.driver.JCudaDriver.cuTexRefSetFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetFlags;
import static jcuda.driver.JCudaDriver.cuTexRefSetFormat;
import static jcuda.driver.JCudaDriver.cuTexRefSetMaxAnisotropy;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmapFilterMode;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmapLevelBias;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmapLevelClamp;
import static jcuda.driver.JCudaDriver.cuTexRefSetMipmappedArray;
import static jcuda.runtime.JCuda.cudaArrayGetMemoryRequirements;
import static jcuda.runtime.JCuda.cudaArrayGetPlane;
import static jcuda.runtime.JCuda.cudaArrayGetSparseProperties;
import static jcuda.runtime.JCuda.cudaCreateTextureObject;
import static jcuda.runtime.JCuda.cudaGetTextureObjectResourceDesc;
import static jcuda.runtime.JCuda.cudaGetTextureObjectResourceViewDesc;
import static jcuda.runtime.JCuda.cudaGetTextureObjectTextureDesc;
import static jcuda.runtime.cudaResourceViewFormat.cudaResViewFormatFloat1;
import static jcuda.runtime.cudaTextureFilterMode.cudaFilterModeLinear;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.util.List;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_ARRAY_MEMORY_REQUIREMENTS;
import jcuda.driver.CUDA_ARRAY_SPARSE_PROPERTIES;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUDA_RESOURCE_VIEW_DESC;
import jcuda.driver.CUDA_TEXTURE_DESC;
import jcuda.driver.CUarray;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmipmappedArray;
import jcuda.driver.CUmodule;
import jcuda.driver.CUsurfObject;
import jcuda.driver.CUsurfref;
import jcuda.driver.CUtexObject;
import jcuda.driver.CUtexref;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaArrayMemoryRequirements;
import jcuda.runtime.cudaArraySparseProperties;
import jcuda.runtime.cudaResourceDesc;
import jcuda.runtime.cudaResourceViewDesc;
import jcuda.runtime.cudaTextureDesc;
import jcuda.runtime.cudaTextureObject;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Conformance
@Tag(Conformance.GPU_ONLY)
@SuppressWarnings("deprecation")
class TextureConformanceTest extends InPrimaryContext {
    // JCuda has no names for this address mode and this flag of an array.
    private static final int BORDER = 3;
    private static final int FOR_VIDEO = 0x100;

    private static final float[] ROW = {10, 20, 30, 40};
    private static final String SOURCE = """
            extern "C" {
            __global__ void sample(cudaTextureObject_t texture, float x, float* out) {
                *out = tex1D<float>(texture, x);
            }
            __global__ void fetch(cudaTextureObject_t texture, int i, float* out) {
                *out = tex1Dfetch<float>(texture, i);
            }
            __global__ void paint(cudaSurfaceObject_t surface) {
                surf1Dwrite(threadIdx.x + 0.5f, surface, threadIdx.x * 4);
            }
            }
            """;

    /** CUDA C++ can no longer declare references. */
    private static final String REFERENCES = """
            .version 7.8
            .target sm_75
            .address_size 64
            .global .texref image;
            .global .surfref canvas;
            .visible .entry sample(.param .f32 x, .param .u64 out) {
                .reg .f32 place, v<4>;
                .reg .u64 address;
                ld.param.f32 place, [x];
                ld.param.u64 address, [out];
                tex.1d.v4.f32.f32 {v0, v1, v2, v3}, [image, {place}];
                sust.b.1d.b32.trap [canvas, {0}], {v0};
                st.f32 [address], v0;
                ret;
            }
            """;

    @Test
    void textureObjectInterpolatesAndDescribesItself() {
        CUDA_RESOURCE_DESC resource = CudaArrays.resource(row(0));
        CUDA_TEXTURE_DESC sampling = new CUDA_TEXTURE_DESC();
        sampling.filterMode = CU_TR_FILTER_MODE_LINEAR;
        sampling.addressMode[0] = BORDER;
        sampling.borderColor[0] = -5;
        CUDA_RESOURCE_VIEW_DESC view = new CUDA_RESOURCE_VIEW_DESC();
        view.format = CU_RES_VIEW_FORMAT_FLOAT_1X32;
        view.width = ROW.length;

        CUtexObject texture = texture(resource, sampling, view);

        assertEquals(List.of(25f, -5f), List.of(sample(texture, 2), sample(texture, 9)));
        assertEquals(
                resource.toString(),
                filled(new CUDA_RESOURCE_DESC(), blank -> cuTexObjectGetResourceDesc(blank, texture))
                        .toString());
        assertEquals(
                withoutBorder(sampling),
                withoutBorder(filled(new CUDA_TEXTURE_DESC(), blank -> cuTexObjectGetTextureDesc(blank, texture))));
        assertEquals(
                view.toString(),
                filled(new CUDA_RESOURCE_VIEW_DESC(), blank -> cuTexObjectGetResourceViewDesc(blank, texture))
                        .toString());
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void textureOverLinearMemoryStartsAtThePointersOffset() {
        int skipped = attribute(CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT);
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CU_RESOURCE_TYPE_LINEAR;
        resource.linear_devPtr = zeroed(skipped + 16L).withByteOffset(skipped);
        resource.linear_format = CU_AD_FORMAT_FLOAT;
        resource.linear_numChannels = 1;
        resource.linear_sizeInBytes = 16;
        cuMemcpyHtoD(resource.linear_devPtr, Pointer.to(ROW), 16);
        CUdeviceptr out = zeroed(4);

        Kernels.launch(
                kernel(SOURCE, "fetch"),
                1,
                Pointer.to(texture(resource, new CUDA_TEXTURE_DESC(), null)),
                Kernels.value(2),
                Pointer.to(out));

        assertArrayEquals(new float[] {30}, floats(out, 1));
    }

    /** JCuda 12.6.0 has dropped two of these functions. */
    @Test
    @Tag(Conformance.CORRECTED)
    void runtimesTextureObjectInterpolatesAndDescribesItself() {
        cudaResourceDesc resource = new cudaResourceDesc();
        resource.array_array = new cudaArray(row(0));
        cudaTextureDesc sampling = new cudaTextureDesc();
        sampling.filterMode = cudaFilterModeLinear;
        sampling.normalizedCoords = 1;
        cudaResourceViewDesc view = new cudaResourceViewDesc();
        view.format = cudaResViewFormatFloat1;
        view.width = ROW.length;

        cudaTextureObject texture = owned(
                new cudaTextureObject(),
                blank -> cudaCreateTextureObject(blank, resource, sampling, view),
                JCuda::cudaDestroyTextureObject);

        assertEquals(25, sample(texture, 0.5f));
        assertEquals(
                resource.toString(),
                filled(new cudaResourceDesc(), blank -> cudaGetTextureObjectResourceDesc(blank, texture))
                        .toString());
        assertEquals(
                withoutBorder(sampling),
                withoutBorder(filled(new cudaTextureDesc(), blank -> cudaGetTextureObjectTextureDesc(blank, texture))));
        assertEquals(
                view.toString(),
                filled(new cudaResourceViewDesc(), blank -> cudaGetTextureObjectResourceViewDesc(blank, texture))
                        .toString());
    }

    @Test
    void surfaceObjectIsWrittenTo() {
        CUDA_RESOURCE_DESC resource = CudaArrays.resource(row(CUDA_ARRAY3D_SURFACE_LDST));
        CUsurfObject surface = owned(
                new CUsurfObject(), blank -> cuSurfObjectCreate(blank, resource), JCudaDriver::cuSurfObjectDestroy);

        Kernels.launch(kernel(SOURCE, "paint"), 3, Pointer.to(surface));

        assertArrayEquals(new float[] {0.5f, 1.5f, 2.5f, 40}, contentOf(resource.array_hArray));
        assertEquals(
                resource.toString(),
                filled(new CUDA_RESOURCE_DESC(), blank -> cuSurfObjectGetResourceDesc(blank, surface))
                        .toString());
    }

    @Test
    void referencesAreBoundToArrays() {
        CUmodule module = module(blank -> cuModuleLoadData(blank, REFERENCES));
        CUtexref image = filled(new CUtexref(), blank -> cuModuleGetTexRef(blank, module, "image"));
        CUsurfref canvas = filled(new CUsurfref(), blank -> cuModuleGetSurfRef(blank, module, "canvas"));
        CUfunction sample = Kernels.find(module, "sample");
        CUarray source = row(0);
        CUarray target = row(CUDA_ARRAY3D_SURFACE_LDST);
        CUdeviceptr out = zeroed(4);
        cuTexRefSetArray(image, source, CU_TRSA_OVERRIDE_FORMAT);
        cuTexRefSetFilterMode(image, CU_TR_FILTER_MODE_LINEAR);
        cuSurfRefSetArray(canvas, target, 0);
        cuParamSetTexRef(sample, CU_PARAM_TR_DEFAULT, image);

        Kernels.launch(sample, 1, Pointer.to(new float[] {3}), Pointer.to(out));

        assertArrayEquals(new float[] {35}, floats(out, 1));
        assertEquals(35, contentOf(target)[0]);
        assertEquals(source, filled(new CUarray(), blank -> cuTexRefGetArray(blank, image)));
        assertEquals(target, filled(new CUarray(), blank -> cuSurfRefGetArray(blank, canvas)));
    }

    @Test
    void referenceKeepsItsSettings() {
        CUtexref texture = reference();
        float[] highest = {0};
        int[] channels = {0};

        cuTexRefSetFormat(texture, CU_AD_FORMAT_SIGNED_INT16, 2);
        cuTexRefSetAddressMode(texture, 1, CU_TR_ADDRESS_MODE_MIRROR);
        cuTexRefSetFilterMode(texture, CU_TR_FILTER_MODE_LINEAR);
        cuTexRefSetMipmapFilterMode(texture, CU_TR_FILTER_MODE_LINEAR);
        cuTexRefSetMipmapLevelBias(texture, 0.5f);
        cuTexRefSetMipmapLevelClamp(texture, 1.5f, 2.5f);
        cuTexRefSetMaxAnisotropy(texture, 4);
        cuTexRefSetBorderColor(texture, ROW);
        cuTexRefSetFlags(texture, CU_TRSF_NORMALIZED_COORDINATES);

        assertEquals(
                List.of(CU_AD_FORMAT_SIGNED_INT16, 2),
                List.of(intOf(format -> cuTexRefGetFormat(format, channels, texture)), channels[0]));
        assertEquals(CU_TR_ADDRESS_MODE_MIRROR, intOf(mode -> cuTexRefGetAddressMode(mode, texture, 1)));
        assertEquals(CU_TR_FILTER_MODE_LINEAR, intOf(mode -> cuTexRefGetFilterMode(mode, texture)));
        assertEquals(CU_TR_FILTER_MODE_LINEAR, intOf(mode -> cuTexRefGetMipmapFilterMode(mode, texture)));
        assertEquals(0.5f, floatOf(bias -> cuTexRefGetMipmapLevelBias(bias, texture)));
        assertEquals(
                List.of(1.5f, 2.5f),
                List.of(floatOf(lowest -> cuTexRefGetMipmapLevelClamp(lowest, highest, texture)), highest[0]));
        assertEquals(4, intOf(limit -> cuTexRefGetMaxAnisotropy(limit, texture)));
        assertArrayEquals(ROW, filled(new float[4], colour -> cuTexRefGetBorderColor(colour, texture)));
        assertEquals(CU_TRSF_NORMALIZED_COORDINATES, intOf(flags -> cuTexRefGetFlags(flags, texture)));
    }

    @Test
    void referenceIsBoundToEachKindOfMemory() {
        CUtexref texture = reference();
        CUdeviceptr linear = zeroed(1024);
        CUdeviceptr pitched = zeroed(1024);
        CUmipmappedArray levels = mipmapped(0);

        assertEquals(4, longOf(offset -> cuTexRefSetAddress(offset, texture, linear.withByteOffset(4), 64)));
        assertEquals(linear, filled(new CUdeviceptr(), blank -> cuTexRefGetAddress(blank, texture)));
        assertEquals(CUDA_SUCCESS, cuTexRefSetAddress2D(texture, CudaArrays.floatRows(4, 2), pitched, 512));
        cuTexRefSetMipmappedArray(texture, levels, CU_TRSA_OVERRIDE_FORMAT);
        assertEquals(levels, filled(new CUmipmappedArray(), blank -> cuTexRefGetMipmappedArray(blank, texture)));
    }

    @Test
    void arraysDescribeThemselves() {
        CUarray plain = owned(
                new CUarray(), blank -> cuArrayCreate(blank, CudaArrays.floatRows(5, 3)), JCudaDriver::cuArrayDestroy);
        CUarray level = filled(new CUarray(), blank -> cuMipmappedArrayGetLevel(blank, mipmapped(0), 1));

        assertEquals(
                CudaArrays.floatRows(5, 3).toString(),
                filled(new CUDA_ARRAY_DESCRIPTOR(), blank -> cuArrayGetDescriptor(blank, plain))
                        .toString());
        assertEquals(
                CudaArrays.shape(CU_AD_FORMAT_FLOAT, 256, 128, 0).toString(),
                filled(new CUDA_ARRAY3D_DESCRIPTOR(), blank -> cuArray3DGetDescriptor(blank, level))
                        .toString());
    }

    @Test
    void planarArrayHasAPlaneOfHalfTheSize() {
        CUDA_ARRAY3D_DESCRIPTOR shape = CudaArrays.shape(CU_AD_FORMAT_NV12, 64, 32, FOR_VIDEO);
        shape.NumChannels = 3;
        CUarray video = array(shape);

        CUarray colours = filled(new CUarray(), blank -> cuArrayGetPlane(blank, video, 1));

        assertEquals(32, filled(new CUDA_ARRAY_DESCRIPTOR(), blank -> cuArrayGetDescriptor(blank, colours)).Width);
        assertEquals(
                new cudaArray(colours),
                filled(new cudaArray(), blank -> cudaArrayGetPlane(blank, new cudaArray(video), 1)));
    }

    /** Upstream leaves {@code tileExtent} null. */
    @Test
    @Tag(Conformance.CORRECTED)
    void arraysWithoutMemoryTellWhatTheyNeed() {
        CUarray sparse = array(CudaArrays.shape(CU_AD_FORMAT_FLOAT, 512, 256, CUDA_ARRAY3D_SPARSE));
        CUarray deferred = array(CudaArrays.shape(CU_AD_FORMAT_FLOAT, 512, 256, CUDA_ARRAY3D_DEFERRED_MAPPING));
        CUDA_ARRAY_SPARSE_PROPERTIES tiles = new CUDA_ARRAY_SPARSE_PROPERTIES();
        CUDA_ARRAY_MEMORY_REQUIREMENTS needs = new CUDA_ARRAY_MEMORY_REQUIREMENTS();

        cuArrayGetSparseProperties(tiles, sparse);
        cuArrayGetMemoryRequirements(needs, deferred, device);

        assertEquals(1 << 16, tiles.tileExtent.width * tiles.tileExtent.height * Sizeof.FLOAT);
        assertEquals(512 * 256 * Sizeof.FLOAT, needs.size);
        assertEquals(
                tiles.tileExtent.width,
                filled(
                                new cudaArraySparseProperties(),
                                blank -> cudaArrayGetSparseProperties(blank, new cudaArray(sparse)))
                        .tileExtent
                        .width);
        assertEquals(
                needs.size,
                filled(
                                new cudaArrayMemoryRequirements(),
                                blank -> cudaArrayGetMemoryRequirements(blank, new cudaArray(deferred), 0))
                        .size);
        assertEquals(
                1,
                filled(
                                new CUDA_ARRAY_SPARSE_PROPERTIES(),
                                blank -> cuMipmappedArrayGetSparseProperties(blank, mipmapped(CUDA_ARRAY3D_SPARSE)))
                        .tileExtent
                        .depth);
        assertTrue(needs.size
                < filled(
                                new CUDA_ARRAY_MEMORY_REQUIREMENTS(),
                                blank -> cuMipmappedArrayGetMemoryRequirements(
                                        blank, mipmapped(CUDA_ARRAY3D_DEFERRED_MAPPING), device))
                        .size);
    }

    /** CUDA does not give the border's colour back. */
    private static String withoutBorder(Object sampling) {
        return sampling.toString().replaceAll("borderColor=\\[.*?]", "");
    }

    private float sample(NativePointerObject texture, float x) {
        CUdeviceptr out = zeroed(4);
        Kernels.launch(kernel(SOURCE, "sample"), 1, Pointer.to(texture), Pointer.to(new float[] {x}), Pointer.to(out));
        return floats(out, 1)[0];
    }

    private CUtexObject texture(CUDA_RESOURCE_DESC resource, CUDA_TEXTURE_DESC sampling, CUDA_RESOURCE_VIEW_DESC view) {
        return owned(
                new CUtexObject(),
                blank -> cuTexObjectCreate(blank, resource, sampling, view),
                JCudaDriver::cuTexObjectDestroy);
    }

    private CUtexref reference() {
        return owned(new CUtexref(), JCudaDriver::cuTexRefCreate, JCudaDriver::cuTexRefDestroy);
    }

    private CUmipmappedArray mipmapped(int flags) {
        CUDA_ARRAY3D_DESCRIPTOR shape = CudaArrays.shape(CU_AD_FORMAT_FLOAT, 512, 256, flags);
        return owned(
                new CUmipmappedArray(),
                blank -> cuMipmappedArrayCreate(blank, shape, 3),
                JCudaDriver::cuMipmappedArrayDestroy);
    }

    private CUarray array(CUDA_ARRAY3D_DESCRIPTOR shape) {
        return owned(new CUarray(), blank -> cuArray3DCreate(blank, shape), JCudaDriver::cuArrayDestroy);
    }

    private CUarray row(int flags) {
        CUarray array = array(CudaArrays.shape(CU_AD_FORMAT_FLOAT, ROW.length, 0, flags));
        cuMemcpyHtoA(array, 0, Pointer.to(ROW), 16);
        return array;
    }

    private static float[] contentOf(CUarray array) {
        return filled(new float[ROW.length], content -> cuMemcpyAtoH(Pointer.to(content), array, 0, 16));
    }
}
