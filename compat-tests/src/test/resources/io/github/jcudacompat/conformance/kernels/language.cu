// State spaces, parameters and calls. See KernelLanguageConformanceTest.
#define KERNEL extern "C" __global__ void
#define CALLED __device__ __noinline__

__constant__ int primes[4] = {2, 3, 5, 7};

CALLED int weigh(const int* values) {
    return values[0] + 10 * values[3];
}

CALLED int spaceOf(const void* pointer) {
    return __isGlobal(pointer) + 2 * __isShared(pointer) + 4 * __isLocal(pointer) + 8 * __isConstant(pointer);
}

KERNEL genericPointers(int* out, int* scratch) {
    __shared__ int tile[64][4];
    int own[4];
    int t = threadIdx.x;
    int* writable[3] = {scratch + 4 * t, tile[t], own};
    for (int space = 0; space < 3; space++) {
        for (int i = 0; i < 4; i++) writable[(space + t) % 3][i] = 100 * ((space + t) % 3) + t + i;
    }
    const int* chosen = t % 4 == 3 ? primes : writable[t % 4];
    out[t] = 16 * weigh(chosen) + spaceOf(chosen);
}

extern __shared__ double doubles[];
extern __shared__ short shorts[];

KERNEL dynamicShared(int* out) {
    __shared__ char odd[101];
    int t = threadIdx.x, n = blockDim.x;
    unsigned size;
    asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(size));
    odd[t] = t;
    doubles[t] = t + blockIdx.x * 0.5;
    shorts[4 * n + t] = -t;
    __syncthreads();
    int other = n - 1 - t;
    out[blockIdx.x * n + t] = (int) (2000 * doubles[other]) + 3 * ((short*) (doubles + n))[other] + odd[other] + size;
}

struct Entry {
    char tag;
    const int* number;
    const char* name;
    double weight;
};

__device__ int numbers[6] = {10, -20, 30};
__device__ const int* third = &numbers[2];
__device__ Entry entries[2] = {{'a', numbers + 1, "first", 0.5}, {'b', &numbers[5], "second", -2.25}};
__constant__ const int* fromConstant = numbers;
__constant__ float scale = 1.5f;
__device__ long long wide = -(1LL << 40);
__device__ int launches;

KERNEL initialisers(int* out) {
    const Entry& entry = entries[threadIdx.x];
    out += 8 * threadIdx.x;
    out[0] = entry.tag;
    out[1] = *entry.number;
    out[2] = entry.name[2];
    out[3] = entry.weight * 4;
    out[4] = *third + fromConstant[threadIdx.x];
    out[5] = scale * 2;
    out[6] = wide >> 38;
    if (threadIdx.x == 0) out[7] = ++launches;
}

struct Mixed {
    signed char small;
    double real;
    short list[5];
    long long large;
    float single;
};

CALLED Mixed changed(Mixed value, signed char step, float3 factors, bool negate) {
    value.small += step;
    value.real *= factors.z;
    value.list[step % 5] = -1;
    value.large = negate ? -value.large : value.large;
    value.single += factors.x;
    return value;
}

KERNEL structs(int* out, signed char first, Mixed given, unsigned short last) {
    int t = threadIdx.x;
    Mixed result = changed(given, t, make_float3(t, 0, 4), t & 1);
    out += 6 * t;
    out[0] = result.small;
    out[1] = result.real;
    out[2] = result.list[t % 5] + result.list[(t + 1) % 5] + 1000 * given.list[t % 5];
    out[3] = result.large >> 32;
    out[4] = result.single * 2;
    out[5] = first + last;
}

KERNEL localArrays(int* out) {
    int values[16];
    int t = threadIdx.x;
    for (int i = 0; i < 16; i++) {
        int value = (t + 3) * (i + 5) % 23, j = i;
        for (; j > 0 && values[j - 1] > value; j--) values[j] = values[j - 1];
        values[j] = value;
        __syncthreads();
    }
    out[t] = values[t % 16];
}

KERNEL indices(int* out) {
    int thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
    int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
    int threads = blockDim.x * blockDim.y * blockDim.z;
    unsigned lane, mask = threads - thread / warpSize * warpSize >= 32 ? ~0u : (1u << threads % 32) - 1;
    asm("mov.u32 %0, %%laneid;" : "=r"(lane));
    out += 4 * (block * threads + thread);
    out[0] = lane;
    out[1] = __popc(__ballot_sync(mask, 1));
    out[2] = __shfl_sync(mask, thread, 0);
    out[3] = gridDim.z * 100 + blockIdx.z * 10 + threadIdx.z;
}

CALLED int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

CALLED int descend(int depth, int* above);

CALLED int relay(int depth, int* above) {
    return depth == 0 ? *above : descend(depth - 1, above) + 1;
}

// Each level has its own array, which the level below changes.
CALLED int descend(int depth, int* above) {
    int own[2] = {depth, *above + depth};
    *above += 100;
    int below = relay(depth, own + 1);
    return below + own[1];
}

KERNEL recursion(int* out) {
    int t = threadIdx.x, start = t;
    out[2 * t] = fibonacci(t % 9);
    out[2 * t + 1] = descend(t % 4, &start);
}

typedef int (*Operation)(int, double);
__device__ int plus(int a, double b) { return a + b; }
__device__ int times(int a, double b) { return a * b; }
__device__ int minus(int a, double b) { return a - b; }
__device__ Operation operations[3] = {plus, times, minus};

CALLED int twice(Operation operation, int a) {
    return operation(operation(a, 3), 2);
}

KERNEL functionPointers(int* out) {
    int t = threadIdx.x;
    out[t] = twice(t < 48 ? operations[t % 3] : times, t);
}

struct Shape {
    int size;
    __device__ Shape(int size) : size(size) {}
    __device__ virtual ~Shape() {}
    __device__ virtual int area() const = 0;
};

struct Square : Shape {
    __device__ Square(int size) : Shape(size) {}
    __device__ int area() const override { return size * size; }
};

struct Strip : Shape {
    int* destroyed;
    __device__ Strip(int size, int* destroyed) : Shape(size), destroyed(destroyed) {}
    __device__ ~Strip() { *destroyed += 1000000; }
    __device__ int area() const override { return 2 * size; }
};

KERNEL makeShapes(int* out, Shape** shapes) {
    int t = threadIdx.x;
    shapes[t] = t % 3 ? (Shape*) new Square(t) : new Strip(t, out + t);
}

KERNEL useShapes(int* out, Shape** shapes) {
    int t = blockDim.x - 1 - threadIdx.x;
    out[t] = shapes[t]->area();
    delete shapes[t];
}

KERNEL switches(int* out) {
    int t = threadIdx.x, value = t;
    for (int step = 0; step < 3; step++) {
        switch ((t + step) % 12) {
            case 0: value += 7; break;
            case 1: value *= 3;
            case 2: value ^= 5; break;
            case 3: continue;
            case 4: value -= 100; break;
            case 5: value <<= 2; break;
            case 6: value /= 3; break;
            case 7: value = -value; break;
            case 9: out[t] = value; return;
            default: value %= 7;
        }
        value++;
    }
    out[t] = value;
}

// Compilers seldom emit a table, so this is one by hand.
KERNEL branchTable(int* out) {
    int value;
    asm volatile("{\n targets: .branchtargets zero, one, two, one;\n brx.idx %1, targets;\n"
                 "zero: mov.u32 %0, 10; bra done;\n one: mov.u32 %0, 20; bra done;\n two: mov.u32 %0, 30;\n done:\n}"
                 : "=r"(value) : "r"(threadIdx.x % 4));
    out[threadIdx.x] = value;
}

KERNEL allocate(int* out, int** lists) {
    int t = blockIdx.x * blockDim.x + threadIdx.x;
    lists[t] = (int*) malloc((t + 1) * sizeof(int));
    for (int i = 0; i <= t; i++) lists[t][i] = i;
    out[t] = (size_t) lists[t] % 16 + (t == 0 && malloc(1ULL << 40) != nullptr);
}

KERNEL sumAndFree(int* out, int** lists) {
    int t = gridDim.x * blockDim.x - 1 - (blockIdx.x * blockDim.x + threadIdx.x);
    for (int i = 0; i <= t; i++) out[t] += lists[t][i];
    free(lists[t]);
    free(nullptr);
}

// Together far more than the heap holds.
KERNEL reuseHeap(int* out) {
    for (int i = 0; i < 40; i++) {
        volatile char* block = (char*) malloc(1 << 20);
        if (block) {
            block[i] = 1;
            *out += block[i];
        }
        free((void*) block);
    }
}
