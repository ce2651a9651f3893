/*
 * What it costs, at the least, to copy an array before CUDA sees it. On one core, this times CUDA's own copy of pageable
 * memory beside copies through pinned memory with three kinds of stores, and prints a table in Markdown. Each cell has
 * the best of several rings, as a multiple of CUDA's time. It needs an x86-64 processor with AVX.
 */
#include <cuda.h>
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define CHECK(call) check(call, #call)
#define COUNT(array) (sizeof(array) / sizeof *(array))

enum { KIB = 1 << 10, MIB = 1 << 20, LINE = 64, SLOTS = 4, TURNS = 7, MAX_BYTES = 64 * MIB };

/* A Java array's first element lies this far into its object. */
enum { ARRAY_HEADER = 16 };

typedef void Stores(char *target, const char *source, size_t bytes);
typedef char Line __attribute__((vector_size(LINE), aligned(1), may_alias));

static const size_t sizes[] = {64 * KIB, 128 * KIB, 256 * KIB, MIB, 4 * MIB, 16 * MIB, MAX_BYTES};
static const size_t cold_sizes[] = {256 * KIB, MIB};
static const size_t slot_sizes[] = {64 * KIB, 128 * KIB, 256 * KIB, 512 * KIB, MIB};

static char *array;
static char *ring;
static CUdeviceptr device;
static CUevent events[SLOTS];

/* If it is not 0, a single copy is timed after this many microseconds of sleep. */
static useconds_t pause_micros;

static void check(CUresult status, const char *call) {
    if (status != CUDA_SUCCESS) {
        fprintf(stderr, "%s failed with status %d\n", call, status);
        exit(1);
    }
}

/* Copies what lies outside the target's whole cache lines, and returns the offset of the first of those. */
static size_t copy_edges(char *target, const char *source, size_t bytes) {
    memcpy(target, source, LINE);
    memcpy(target + bytes - LINE, source + bytes - LINE, LINE);
    return -(size_t) target % LINE;
}

static void with_vectors(char *target, const char *source, size_t bytes) {
    for (size_t at = copy_edges(target, source, bytes); at + LINE <= bytes; at += LINE) {
        /* The compiler would turn a plain loop into memcpy. */
        *(volatile Line *) (target + at) = *(const Line *) (source + at);
    }
}

static void with_memcpy(char *target, const char *source, size_t bytes) {
    memcpy(target, source, bytes);
}

static void past_caches(char *target, const char *source, size_t bytes) {
    for (size_t at = copy_edges(target, source, bytes); at + sizeof(__m256i) <= bytes; at += sizeof(__m256i)) {
        _mm256_stream_si256((__m256i *) (target + at), _mm256_loadu_si256((const __m256i *) (source + at)));
    }
    _mm_sfence();
}

static Stores *const all_stores[] = {with_vectors, with_memcpy, past_caches};

/* Without stores, CUDA gets the array itself. */
static void upload(size_t bytes, Stores *stores, size_t slot_bytes) {
    if (!stores) {
        CHECK(cuMemcpyHtoD(device, array, bytes));
    }
    for (size_t block = 0; stores && block < bytes / slot_bytes; block++) {
        char *slot = ring + block % SLOTS * slot_bytes;
        if (block >= SLOTS) {
            CHECK(cuEventSynchronize(events[block % SLOTS]));
        }
        stores(slot, array + block * slot_bytes, slot_bytes);
        CHECK(cuMemcpyHtoDAsync(device + block * slot_bytes, slot, slot_bytes, NULL));
        if (block + SLOTS < bytes / slot_bytes) {
            CHECK(cuEventRecord(events[block % SLOTS], NULL));
        }
    }
    CHECK(cuCtxSynchronize());
}

static void download(size_t bytes, Stores *stores, size_t slot_bytes) {
    if (!stores) {
        CHECK(cuMemcpyDtoH(array, device, bytes));
    }
    for (size_t block = 0, next = 0; stores && block < bytes / slot_bytes; block++) {
        for (; next < block + SLOTS && next < bytes / slot_bytes; next++) {
            CHECK(cuMemcpyDtoHAsync(ring + next % SLOTS * slot_bytes, device + next * slot_bytes, slot_bytes, NULL));
            CHECK(cuEventRecord(events[next % SLOTS], NULL));
        }
        CHECK(cuEventSynchronize(events[block % SLOTS]));
        stores(array + block * slot_bytes, ring + block % SLOTS * slot_bytes, slot_bytes);
    }
}

typedef void Copy(size_t bytes, Stores *stores, size_t slot_bytes);

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

static double time_of(Copy *copy, size_t bytes, Stores *stores, size_t slot_bytes) {
    size_t times = pause_micros ? 1 : 1 + 4 * MIB / bytes;
    copy(bytes, stores, slot_bytes);
    if (pause_micros) {
        usleep(pause_micros);
    }
    double start = seconds();
    for (size_t i = 0; i < times; i++) {
        copy(bytes, stores, slot_bytes);
    }
    return seconds() - start;
}

static int compare(const void *a, const void *b) {
    return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* The median of several turns, since the host's speed drifts. */
static double multiple(Copy *copy, size_t bytes, Stores *stores, size_t slot_bytes) {
    double multiples[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        multiples[turn] = time_of(copy, bytes, stores, slot_bytes) / time_of(copy, bytes, NULL, 0);
    }
    qsort(multiples, TURNS, sizeof *multiples, compare);
    return multiples[TURNS / 2];
}

static void print_cells(Copy *copy, size_t bytes) {
    for (size_t kind = 0; kind < COUNT(all_stores); kind++) {
        double best = 1e9;
        for (size_t i = 0; i < COUNT(slot_sizes) && slot_sizes[i] <= bytes; i++) {
            /* Many small blocks are never the best, and take long to time. */
            if (bytes / slot_sizes[i] <= (pause_micros ? 2 : 16) || slot_sizes[i] >= 512 * KIB) {
                double each = multiple(copy, bytes, all_stores[kind], slot_sizes[i]);
                best = each < best ? each : best;
            }
        }
        printf(" %.2f |", best);
    }
}

static void print_rows(const size_t *each, size_t count, const char *condition) {
    for (size_t i = 0; i < count; i++) {
        printf("| %zu%s |", each[i] / KIB, condition);
        print_cells(upload, each[i]);
        print_cells(download, each[i]);
        puts("");
    }
}

/* Whether each kind of stores moves the right bytes both ways. */
static int is_intact(void) {
    int intact = 1;
    for (size_t kind = 0; kind < COUNT(all_stores); kind++) {
        for (size_t i = 0; i < MIB; i++) {
            array[i] = (char) (i % 251 + kind);
        }
        upload(MIB, all_stores[kind], slot_sizes[0]);
        memset(array, 0, MIB);
        download(MIB, all_stores[kind], slot_sizes[1]);
        for (size_t i = 0; i < MIB; i++) {
            intact &= array[i] == (char) (i % 251 + kind);
        }
    }
    return intact;
}

int main(void) {
    CUcontext context;
    CHECK(cuInit(0));
    CHECK(cuDevicePrimaryCtxRetain(&context, 0));
    CHECK(cuCtxSetCurrent(context));
    CHECK(cuMemAlloc(&device, MAX_BYTES));
    CHECK(cuMemAllocHost((void **) &ring, SLOTS * MIB));
    for (int slot = 0; slot < SLOTS; slot++) {
        CHECK(cuEventCreate(&events[slot], CU_EVENT_DISABLE_TIMING));
    }
    array = (char *) memset(aligned_alloc(LINE, MAX_BYTES + LINE), 1, MAX_BYTES + LINE) + ARRAY_HEADER;
    if (!is_intact()) {
        fputs("A copy has changed the data\n", stderr);
        return 1;
    }
    puts("| KiB | Up, vectors | Up, `memcpy` | Up, past the caches | Down, vectors | Down, `memcpy` | Down, past the caches |");
    puts("|--:|--:|--:|--:|--:|--:|--:|");
    print_rows(sizes, COUNT(sizes), "");
    pause_micros = 20000;
    print_rows(cold_sizes, COUNT(cold_sizes), ", after 20 ms of sleep");
    return 0;
}
