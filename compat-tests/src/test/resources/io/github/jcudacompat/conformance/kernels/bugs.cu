// Each kernel has one bug, on the marked lines. It runs as 2 blocks of 64 threads on 1,024 bytes of zeros, and as many
// that were never written. See KernelBugsConformanceTest.
#define KERNEL extern "C" __global__ void
#define INDEX (blockIdx.x * blockDim.x + threadIdx.x)

KERNEL readAfterWrite(int* data, int* fresh) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 0;
    __syncthreads();
    tile[threadIdx.x] = threadIdx.x + 1; // here
    data[INDEX] = tile[(threadIdx.x + 32) % 64]; // here
}

KERNEL writeAfterRead(int* data, int* fresh) {
    __shared__ int tile[64];
    tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    int value = tile[63 - threadIdx.x]; // here
    tile[threadIdx.x] = value + 100; // here
    __syncthreads();
    data[INDEX] = tile[0];
}

KERNEL writeAfterWrite(int* data, int* fresh) {
    __shared__ int winner;
    winner = threadIdx.x; // here
    __syncthreads();
    data[INDEX] = winner;
}

KERNEL byteOfAWord(int* data, int* fresh) {
    __shared__ int word;
    if (threadIdx.x == 0) word = 0;
    __syncthreads();
    if (threadIdx.x == 5) ((char*) &word)[2] = 1; // here
    if (threadIdx.x == 40) data[INDEX] = word; // here
}

// Without volatile or __syncwarp, not even a warp's lanes may rely on one another.
KERNEL withinAWarp(int* data, int* fresh) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 0;
    __syncthreads();
    tile[threadIdx.x] = threadIdx.x + 1; // here
    data[INDEX] = tile[threadIdx.x ^ 1]; // here
}

KERNEL warpBarrierBetweenWarps(int* data, int* fresh) {
    __shared__ int tile[64];
    tile[threadIdx.x] = 0;
    __syncthreads();
    tile[threadIdx.x] = threadIdx.x + 1; // here
    __syncwarp();
    data[INDEX] = tile[threadIdx.x ^ 32]; // here
}

KERNEL barrierMissingFromALoop(int* data, int* fresh) {
    __shared__ int tile[64];
    int sum = 0;
#pragma unroll 1
    for (int round = 0; round < 3; round++) {
        tile[threadIdx.x] = round + threadIdx.x; // here
        __syncthreads();
        sum += tile[63 - threadIdx.x]; // here
    }
    data[INDEX] = sum;
}

KERNEL betweenBlocks(int* data, int* fresh) {
    data[INDEX] = INDEX + 1; // here
    __syncthreads();
    data[128 + INDEX] = data[INDEX ^ 64]; // here
}

KERNEL blockIndexForgotten(int* data, int* fresh) {
    data[threadIdx.x] = INDEX + 1; // here
}

KERNEL plainCounter(int* data, int* fresh) {
    data[0]++; // here
}

KERNEL fenceMissing(int* data, int* fresh) {
    if (threadIdx.x > 0) return;
    data[1 + blockIdx.x] = 5; // here
    if (atomicAdd(data, 1) == 1) {
        data[3] = data[2 - blockIdx.x]; // here
    }
}

KERNEL unwrittenGlobal(int* data, int* fresh) {
    if (threadIdx.x != 9) fresh[INDEX] = 1;
    __syncthreads();
    data[INDEX] = fresh[INDEX ^ 1]; // here
}

KERNEL unwrittenShared(int* data, int* fresh) {
    __shared__ int tile[64];
    if (threadIdx.x < 60) tile[threadIdx.x] = threadIdx.x;
    __syncthreads();
    data[INDEX] = tile[63 - threadIdx.x]; // here
}

KERNEL barrierForSome(int* data, int* fresh) {
    if (threadIdx.x < 16) __syncthreads(); // here
    data[INDEX] = 1; // here
}

KERNEL barrierOnBothSides(int* data, int* fresh) {
    if (threadIdx.x < 32) {
        data[INDEX] = 1;
        __syncthreads(); // here
        data[128 + INDEX] *= 3;
    } else {
        atomicAdd(data + INDEX, 2);
        __syncthreads(); // here
        atomicMax(data + 128 + INDEX, 4);
    }
}
