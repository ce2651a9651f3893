// The images beside this file were made with CUDA 13.0:
//   nvcc -fatbin -gencode arch=compute_75,code=compute_75 --compress-mode=speed twice.cu -o lz4.fatbin
//   nvcc -fatbin -gencode 'arch=compute_80,code=[sm_80,compute_80]' twice.cu -o zstandard.fatbin
//   nvcc -fatbin -gencode arch=compute_80,code=sm_80 -gencode arch=compute_90,code=sm_90 -Xfatbin -compress-all \
//       twice.cu -o machine-code.fatbin
//   nvcc -cubin -arch=sm_80 twice.cu -o machine-code.cubin
//   nvcc -cubin -arch=sm_80 -lineinfo twice.cu -o lineinfo.cubin
#line 1 "/twice.cu"
extern "C" __global__ void twice(int *values) {
    values[threadIdx.x] *= 2;
}
