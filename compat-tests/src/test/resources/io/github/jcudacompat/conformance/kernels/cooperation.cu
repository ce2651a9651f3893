// Threads that wait for one another, all without a race. See KernelCooperationConformanceTest.
#define KERNEL extern "C" __global__ void
#define CALLED __device__ __noinline__
#define ALL 0xffffffffu

CALLED int blockSum(int value) {
    __shared__ int partial[128];
    int t = threadIdx.x;
    partial[t] = value;
    for (int stride = blockDim.x / 2; stride > 0; stride /= 2) {
        __syncthreads();
        if (t < stride) partial[t] += partial[t + stride];
    }
    __syncthreads();
    int sum = partial[0];
    __syncthreads();
    return sum;
}

CALLED int sumOfSums(int value, int depth) {
    return depth == 0 ? value : sumOfSums(blockSum(value) % 1000 + threadIdx.x, depth - 1) + depth;
}

KERNEL barriersInCallees(int* out) {
    int t = threadIdx.x;
    int first = blockSum(t + blockIdx.x);
    out[blockIdx.x * blockDim.x + t] = first + sumOfSums(t, 2);
}

KERNEL tiledProduct(int* out, int n) {
    __shared__ float left[8][8], right[8][8];
    int x = threadIdx.x, y = threadIdx.y, row = blockIdx.y * 8 + y, column = blockIdx.x * 8 + x;
    float sum = 0;
    for (int start = 0; start < n; start += 8) {
        left[y][x] = row - (start + x);
        right[y][x] = (start + y) * column;
        __syncthreads();
        for (int k = 0; k < 8; k++) sum += left[y][k] * right[k][x];
        __syncthreads();
    }
    out[row * n + column] = sum;
}

// A whole warp and a part of another leave.
KERNEL exitedThreads(int* out) {
    __shared__ int values[41];
    int t = threadIdx.x;
    if (t > 40) return;
    values[t] = 3 * t;
    __syncthreads();
    out[t] = values[40 - t];
}

KERNEL countingBarriers(int* out) {
    int t = threadIdx.x, rounds = 0;
    while (__syncthreads_or(t / 10 > rounds)) rounds++;
    out[t] = 1000 * __syncthreads_count(t % 3 == 0) + 100 * __syncthreads_and(t < 70) + 10 * __syncthreads_and(t) + rounds;
}

// Warp 0 fills a buffer for warp 1, while warps 2 and 3 use a barrier of their own.
KERNEL namedBarriers(int* out) {
    __shared__ int buffer[32], pair[64];
    int t = threadIdx.x, sum = 0;
    for (int round = 1; round <= 3; round++) {
        if (t < 32) {
            buffer[t] = round * t;
            asm volatile("bar.arrive 1, 64;" ::: "memory");
            asm volatile("bar.sync 2, 64;" ::: "memory");
        } else if (t < 64) {
            asm volatile("bar.sync 1, 64;" ::: "memory");
            sum += buffer[63 - t];
            asm volatile("bar.arrive 2, 64;" ::: "memory");
        } else {
            pair[t - 64] = round + t;
            asm volatile("bar.sync 3, 64;" ::: "memory");
            sum += pair[127 - t];
            asm volatile("barrier.sync %0, %1;" :: "r"(2 + t / 64), "r"(blockDim.x / 2) : "memory");
        }
    }
    out[t] = sum;
}

KERNEL partialMasks(int* out) {
    int t = threadIdx.x, lane = t % 32;
    unsigned mask = __ballot_sync(ALL, lane % 3 == 0);
    out += 3 * t;
    if (lane % 3 == 0) {
        out[0] = __shfl_sync(mask, t, (lane + 3) % 33);
        out[1] = __ballot_sync(mask, lane % 2);
        out[2] = __all_sync(mask, lane < 31) + 2 * __any_sync(mask, lane == 1);
    } else {
        out[0] = __shfl_sync(~mask, 2.5 * t, 2);
        out[1] = __match_any_sync(~mask, lane / 8);
        out[2] = __all_sync(~mask, lane < 31) + 2 * __any_sync(~mask, lane == 1);
    }
}

// One exchange, which the lanes reach at different instructions.
KERNEL bothSidesOfABranch(int* out) {
    __shared__ int values[64];
    int t = threadIdx.x;
    if (t % 2) {
        values[t] = __shfl_xor_sync(ALL, 10 * t, 1);
        __syncwarp();
        out[t] = values[t ^ 3] + __popc(__ballot_sync(ALL, t % 4 == 1));
    } else {
        values[t] = -__shfl_xor_sync(ALL, t + 1000, 1);
        __syncwarp();
        out[t] = values[t ^ 5] * __popc(__ballot_sync(ALL, t % 8 == 0));
    }
}

CALLED long long warpSum(long long value) {
    for (int distance = 16; distance > 0; distance /= 2) value += __shfl_xor_sync(ALL, value, distance);
    return value;
}

KERNEL shufflesAfterUnevenLoops(int* out) {
    int t = threadIdx.x, steps = 0;
    for (int n = t + 1; n != 1; steps++) n = n % 2 ? 3 * n + 1 : n / 2;
    out[t] = warpSum((long long) steps << 30) >> 30;
}

// All operands are the same in every thread, yet the values differ, by the way that a thread took.
KERNEL seeminglyUniform(int* out, int step) {
    __shared__ int changing;
    int t = threadIdx.x, chosen = step, counted = 0, shuffled = 0, seen = 0;
    for (int round = 0; round < 4; round++) {
        if (t % 4 == round) chosen = step * (round + 2);
        if (t == round) changing = round + step;
        __syncthreads();
        if (t % 3 == round) seen = changing;
        __syncthreads();
    }
#pragma unroll 1
    while (counted * step <= t) counted++;
#pragma unroll 1
    for (int round = 0; round <= t / 32; round++) shuffled += round * step + __any_sync(ALL, round == 1);
    __syncthreads();
    ((int4*) out)[t] = make_int4(chosen, seen, counted, shuffled);
}

// Whichever lanes come together, each gets a slot of its own.
KERNEL aggregatedAtomics(int* out, int* counter) {
    if (threadIdx.x % 3 == 0) return;
    unsigned active = __activemask();
    int lane = threadIdx.x % 32, leader = __ffs(active) - 1, base = 0;
    if (lane == leader) base = atomicAdd(counter, __popc(active));
    out[__shfl_sync(active, base, leader) + __popc(active & ((1u << lane) - 1))] += 1;
}

__device__ void lock(int* mutex) {
    while (atomicCAS(mutex, 0, 1) != 0) {}
    __threadfence();
}

__device__ void unlock(int* mutex) {
    __threadfence();
    atomicExch(mutex, 0);
}

KERNEL globalLock(int* out, int* mutex) {
    lock(mutex);
    out[0] += 1;
    out[1] += threadIdx.x;
    unlock(mutex);
}

KERNEL sharedLock(int* out) {
    __shared__ int mutex, total;
    if (threadIdx.x == 0) mutex = total = 0;
    __syncthreads();
    lock(&mutex);
    total += threadIdx.x;
    unlock(&mutex);
    __syncthreads();
    if (threadIdx.x == 0) out[blockIdx.x] = total;
}

// The last thread goes first, so running them in order never ends.
KERNEL takingTurns(int* out) {
    __shared__ volatile int turn;
    __shared__ int count;
    int t = threadIdx.x;
    if (t == 0) {
        turn = blockDim.x - 1;
        count = 0;
    }
    __syncthreads();
    while (turn != t) {}
    __threadfence_block();
    out[t] = count++;
    __threadfence_block();
    turn = t - 1;
}

// The second warp produces for the first, through a buffer of one row.
KERNEL producerAndConsumer(int* out) {
    __shared__ int row[32];
    __shared__ volatile int produced, consumed;
    int t = threadIdx.x, lane = t % 32, sum = 0;
    if (t == 0) produced = consumed = 0;
    __syncthreads();
    for (int round = 1; round <= 5; round++) {
        while (t < 32 ? produced < round : consumed < round - 1) __nanosleep(20);
        __threadfence_block();
        if (t < 32) sum += row[31 - lane];
        else row[lane] = round * lane;
        __syncwarp();
        if (lane == 0) {
            __threadfence_block();
            (t < 32 ? consumed : produced) = round;
        }
    }
    out[t] = sum;
}

KERNEL lastBlockSums(int* out, int* partial, unsigned* finished) {
    __shared__ bool last;
    int sum = blockSum(blockIdx.x * blockDim.x + threadIdx.x);
    if (threadIdx.x == 0) {
        partial[blockIdx.x] = sum;
        __threadfence();
        last = atomicInc(finished, gridDim.x - 1) == gridDim.x - 1;
        __threadfence();
    }
    __syncthreads();
    if (last) {
        sum = blockSum(threadIdx.x < gridDim.x ? partial[threadIdx.x] : 0);
        if (threadIdx.x == 0) *out += sum;
    }
}

// Each block takes a number, and waits for the block that took the one before.
KERNEL chainedBlocks(int* out, int* state) {
    int number = atomicAdd(state, 1);
    while (atomicAdd(state + 1, 0) != number) {}
    __threadfence();
    out[number] = number + (number ? out[number - 1] : 0);
    __threadfence();
    atomicAdd(state + 1, 1);
}

KERNEL addDoublesBySwapping(double* sum) {
    unsigned long long* bits = (unsigned long long*) sum;
    unsigned long long seen = *bits, assumed;
    do {
        assumed = seen;
        seen = atomicCAS(bits, assumed, __double_as_longlong(__longlong_as_double(assumed) + 0.25 * threadIdx.x));
    } while (seen != assumed);
}

KERNEL histogram(int* out) {
    __shared__ int bins[7];
    int t = threadIdx.x;
    if (t < 7) bins[t] = 0;
    __syncthreads();
    atomicAdd(&bins[(blockIdx.x * blockDim.x + t) % 7], 1);
    __syncthreads();
    if (t < 7) atomicAdd(out + t, bins[t]);
}

__device__ void gridBarrier(int* arrived, int goal) {
    __syncthreads();
    if (threadIdx.x == 0) {
        __threadfence();
        atomicAdd(arrived, 1);
        while (*(volatile int*) arrived < goal) {}
        __threadfence();
    }
    __syncthreads();
}

KERNEL rotateThroughTheGrid(int* out, int* arrived) {
    int i = blockIdx.x * blockDim.x + threadIdx.x, value = i;
    for (int round = 0; round < 3; round++) {
        out[i] = value;
        gridBarrier(arrived, (2 * round + 1) * gridDim.x);
        value = out[(i + 50) % (gridDim.x * blockDim.x)];
        gridBarrier(arrived, (2 * round + 2) * gridDim.x);
    }
    out[i] = value;
}

KERNEL waitForTheHost(int* out, volatile int* mailbox) {
    mailbox[0] = 1;
    __threadfence_system();
    while (mailbox[1] == 0) {}
    *out = mailbox[1];
}

KERNEL equalValues(int* out) {
    __shared__ int found;
    found = 7;
    __syncthreads();
    *out = found;
}

KERNEL neighbouringBytes(unsigned char* out) {
    __shared__ unsigned char bytes[64];
    int t = threadIdx.x;
    bytes[t] = t;
    __syncthreads();
    out[t * gridDim.x + blockIdx.x] = bytes[63 - t] + blockIdx.x;
}
