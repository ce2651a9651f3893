/*
 * The benchmarks' work in plain C: the limit for every binding. Each function returns 0 unless CUDA has failed.
 *
 * It is a library so that it can be timed in the same process as the other contenders. The cost of a launch differs more
 * between processes than between bindings.
 */
#include <cublas_v2.h>
#include <cuda.h>
#include <cuda_runtime_api.h>

static cublasHandle_t blas;
static CUfunction kernel;

int plain_open(const char *ptx, const char *name) {
    CUmodule module;
    return cudaSetDevice(0) || cublasCreate(&blas) || cuModuleLoadData(&module, ptx)
        || cuModuleGetFunction(&kernel, module, name);
}

int plain_attach_thread(void) {
    return cudaSetDevice(0);
}

int plain_allocate(void **host, void **device, size_t bytes) {
    return cudaMallocHost(host, bytes) || cudaMalloc(device, bytes);
}

int plain_free(void *host, void *device) {
    return cudaFreeHost(host) || cudaFree(device);
}

int plain_synchronize(void) {
    return cudaDeviceSynchronize();
}

int plain_upload(void *device, const void *host, size_t bytes) {
    return cudaMemcpy(device, host, bytes, cudaMemcpyHostToDevice);
}

int plain_download(void *host, const void *device, size_t bytes) {
    return cudaMemcpy(host, device, bytes, cudaMemcpyDeviceToHost);
}

int plain_get_device(int times) {
    int failed = 0;
    for (int i = 0; i < times; i++) {
        int device = -1;
        failed |= cudaGetDevice(&device) | device;
    }
    return failed;
}

int plain_set_pointer_mode(int times) {
    int failed = 0;
    for (int i = 0; i < times; i++) {
        failed |= cublasSetPointerMode(blas, CUBLAS_POINTER_MODE_HOST);
    }
    return failed;
}

int plain_launch(int n, const float *x, float *y, int times) {
    int failed = 0;
    for (int i = 0; i < times; i++) {
        float one = 1;
        void *parameters[] = {&n, &one, &x, &y};
        failed |= cuLaunchKernel(kernel, 1, 1, 1, n, 1, 1, 0, NULL, parameters, NULL);
    }
    return failed;
}

int plain_saxpy(int n, const float *x, float *y, int times) {
    int failed = 0;
    for (int i = 0; i < times; i++) {
        float one = 1;
        failed |= cublasSaxpy(blas, n, &one, x, 1, y, 1);
    }
    return failed;
}

int plain_sgemm(int n, const float *a, const float *b, float *c, int times) {
    int failed = 0;
    for (int i = 0; i < times; i++) {
        float one = 1;
        float zero = 0;
        failed |= cublasSgemm(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, &one, a, n, b, n, &zero, c, n);
    }
    return failed;
}
