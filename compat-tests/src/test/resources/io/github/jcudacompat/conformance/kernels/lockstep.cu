// Code from the time when a warp's lanes ran in step. See KernelCooperationConformanceTest.
#define KERNEL extern "C" __global__ void

__device__ void finishSum(volatile int* partial, int t) {
    partial[t] += partial[t + 32];
    partial[t] += partial[t + 16];
    partial[t] += partial[t + 8];
    partial[t] += partial[t + 4];
    partial[t] += partial[t + 2];
    partial[t] += partial[t + 1];
}

KERNEL reduction(int* out) {
    __shared__ int partial[128];
    int t = threadIdx.x;
    partial[t] = blockIdx.x + t * t;
    __syncthreads();
    if (t < 64) partial[t] += partial[t + 64];
    __syncthreads();
    if (t < 32) finishSum(partial, t);
    if (t == 0) out[blockIdx.x] = partial[0];
}

KERNEL scan(int* out) {
    __shared__ volatile int sums[64];
    int t = threadIdx.x, lane = t % 32;
    sums[t] = t;
    for (int distance = 1; distance < 32; distance *= 2) {
        if (lane >= distance) sums[t] = sums[t - distance] + sums[t];
    }
    out[t] = sums[t];
}

// A warp for each row of a sparse matrix, whose row r has the entries from 7 r^2 to 7 (r + 1)^2.
KERNEL rowSums(int* out, int rows) {
    __shared__ volatile int sums[64], bounds[2][2];
    int t = threadIdx.x, lane = t % 32, warp = t / 32;
    for (int row = warp; row < rows; row += 2) {
        if (lane < 2) bounds[warp][lane] = 7 * (row + lane) * (row + lane);
        int end = bounds[warp][1], sum = 0;
        for (int entry = bounds[warp][0] + lane; entry < end; entry += 32) sum += entry % 11;
        sums[t] = sum;
        if (lane < 16) sums[t] += sums[t + 16];
        if (lane < 8) sums[t] += sums[t + 8];
        if (lane < 4) sums[t] += sums[t + 4];
        if (lane < 2) sums[t] += sums[t + 2];
        if (lane == 0) out[row] = sums[t] + sums[t + 1];
    }
}
