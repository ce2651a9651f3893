// Kernels that print or fail. Each runs as 2 blocks of 64 threads on 1,024 bytes. See KernelFaultConformanceTest.
#define KERNEL extern "C" __global__ void
#define CULPRIT (blockIdx.x == 1 && threadIdx.x == 37)

__device__ char word[] = "global";

KERNEL formats(int* data) {
    if (!CULPRIT) return;
    double zero = data[0];
    printf("plain, 100%%\n");
    printf("%d %i %u %x %X %o|%5d|%-5d|%05d|%+d|% d|%.3d\n", -1, 2, -1, 255, 255, 8, 42, 42, -42, 42, 42, 7);
    printf("%lld %llu %llx %ld %hd %hu|%#x %#o %#x|%.0d|\n", -(1LL << 40), ~0ULL, 1ULL << 63, -5L, 70000, -1, 255, 8, 0, 0);
    printf("%c%c|%3c|%s %s|%8s|%-8s|%.3s\n", 'o', 'k', 'x', "text", word, "right", "left", "shortened");
    printf("%p %p\n", (void*) 0x1234abcd00, (void*) 0);
    printf("%f %.0f %.0f %.2f %.20f|%10.3f|%-10.1f|%+08.2f|%#.0f\n", 1.5f, 0.5, 1.5, 2.675, 0.1, 3.14159, 2.0, 2.5, 3.0);
    printf("%e %.2E %.0e %e|%f %f\n", 12345.678, 0.00012, 25.0, 1e-310, 1e22, -zero);
    printf("%g %g %g %g %g %G %.3g %#g %g\n", 100000.0, 1e6, 0.0001, 0.00001234, 0.5, 1e-10, 999.9, 1.0, zero);
    printf("%a %A %.1a %a\n", 1.0, -0.1, 1.75, zero);
    printf("%f %e %G|%05f|\n", 1 / zero, -1 / zero, __longlong_as_double(0x7ff8000000000000), 1 / zero);
    int none = printf("no break, ");
    int two = printf("%d %s\n", 1, "more");
    printf("returned %d %d\n", none, two);
}

KERNEL everyThreadPrints(int* data) {
    printf("block %d thread %d\n", blockIdx.x, threadIdx.x);
}

KERNEL failedAssertion(int* data) {
    int limit = CULPRIT ? 0 : 1;
    assert(data[0] < limit); // here
}

KERNEL trapped(int* data) {
    if (CULPRIT) __trap(); // here
}

KERNEL nullPointer(int* data) {
    int* pointer = ((int**) data)[0];
    if (CULPRIT) data[2] = *pointer; // here
}

// An H100 once missed a misaligned store that was its thread's last instruction.
__device__ void linger(volatile int* data) {
    __threadfence();
    __nanosleep(data[0] + 10000);
    data[128 + threadIdx.x] = data[1];
}

KERNEL farBeyondGlobal(int* data) {
    if (CULPRIT) data[1LL << 40] = 1; // here
    linger(data);
}

KERNEL misalignedGlobal(int* data) {
    int* pointer = (int*) ((char*) data + data[0] + 6);
    if (CULPRIT) *pointer = 1; // here
    linger(data);
}

KERNEL misalignedVector(int* data) {
    int4* pointer = (int4*) (data + data[0] + 2);
    if (CULPRIT) asm volatile("st.v4.u32 [%0], {1, 2, 3, 4};" :: "l"(pointer)); // here
    linger(data);
}

KERNEL farBeyondShared(int* data) {
    __shared__ volatile int tile[64];
    int index = data[0] + (CULPRIT ? 100000 : threadIdx.x);
    tile[index] = 1; // here
    linger(data);
}

KERNEL misalignedShared(int* data) {
    __shared__ int tile[64];
    volatile int* pointer = (int*) ((char*) tile + data[0] + 2);
    if (CULPRIT) *pointer = 1; // here
    linger(data);
}

__device__ __noinline__ int deeper(volatile int* data, int depth) {
    return data[0] ? depth : deeper(data, depth + 1) * data[1] + depth;
}

KERNEL endlessRecursion(int* data) {
    if (CULPRIT) data[2] = deeper(data, 0);
}

// A GPU notices none of the rest.

KERNEL justBeyondGlobal(int* data) {
    if (CULPRIT) data[256] = 1; // here
}

KERNEL justBeforeGlobal(int* data) {
    if (CULPRIT) data[0] = data[-1]; // here
}

KERNEL justBeyondShared(int* data) {
    __shared__ volatile int tile[64];
    int index = data[0] + (CULPRIT ? 64 : threadIdx.x);
    tile[index] = 1; // here
}
