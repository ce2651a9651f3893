// The same kernels are in src/main/c/opencl_kernels.c.

extern "C" __global__ void saxpy(int n, float a, const float *x, float *y) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < n) {
        y[i] = a * x[i] + y[i];
    }
}

extern "C" __global__ void reduction(int n, const float *x, float *sums) {
    __shared__ float partial[256];
    int thread = threadIdx.x;
    int i = blockIdx.x * blockDim.x + thread;
    partial[thread] = i < n ? x[i] : 0;
    __syncthreads();
    for (int distance = blockDim.x / 2; distance > 0; distance /= 2) {
        if (thread < distance) {
            partial[thread] += partial[thread + distance];
        }
        __syncthreads();
    }
    if (thread == 0) {
        sums[blockIdx.x] = partial[0];
    }
}

extern "C" __global__ void product(int n, const float *a, const float *b, float *c) {
    __shared__ float tileA[16][16];
    __shared__ float tileB[16][16];
    int x = threadIdx.x;
    int y = threadIdx.y;
    int column = blockIdx.x * 16 + x;
    int row = blockIdx.y * 16 + y;
    float sum = 0;
    for (int tile = 0; tile < n; tile += 16) {
        tileA[y][x] = a[row * n + tile + x];
        tileB[y][x] = b[(tile + y) * n + column];
        __syncthreads();
        for (int k = 0; k < 16; k++) {
            sum += tileA[y][k] * tileB[k][x];
        }
        __syncthreads();
    }
    c[row * n + column] = sum;
}
