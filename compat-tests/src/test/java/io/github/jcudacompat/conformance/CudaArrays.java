package io.github.jcudacompat.conformance;

import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUresourcetype.CU_RESOURCE_TYPE_ARRAY;

import jcuda.driver.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.driver.CUDA_ARRAY_DESCRIPTOR;
import jcuda.driver.CUDA_RESOURCE_DESC;
import jcuda.driver.CUarray;

/** Descriptions of the driver API's arrays. */
final class CudaArrays {
    private CudaArrays() {}

    /** An array with one channel and at most two dimensions. */
    static CUDA_ARRAY3D_DESCRIPTOR shape(int format, int width, int height, int flags) {
        CUDA_ARRAY3D_DESCRIPTOR shape = new CUDA_ARRAY3D_DESCRIPTOR();
        shape.Format = format;
        shape.NumChannels = 1;
        shape.Width = width;
        shape.Height = height;
        shape.Flags = flags;
        return shape;
    }

    static CUDA_ARRAY_DESCRIPTOR floatRows(int width, int height) {
        CUDA_ARRAY_DESCRIPTOR shape = new CUDA_ARRAY_DESCRIPTOR();
        shape.Format = CU_AD_FORMAT_FLOAT;
        shape.NumChannels = 1;
        shape.Width = width;
        shape.Height = height;
        return shape;
    }

    static CUDA_RESOURCE_DESC resource(CUarray array) {
        CUDA_RESOURCE_DESC resource = new CUDA_RESOURCE_DESC();
        resource.resType = CU_RESOURCE_TYPE_ARRAY;
        resource.array_hArray = array;
        return resource;
    }
}
