// The kernels of kernels.cu in OpenCL C, for PoCL and Oclgrind. It measures and prints as KernelTimes does.
//
// usage: opencl_kernels LENGTH ORDER
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#define TEXT(...) #__VA_ARGS__

static const char *source = TEXT(
    kernel void saxpy(int n, float a, global const float *x, global float *y) {
        int i = get_global_id(0);
        if (i < n) {
            y[i] = a * x[i] + y[i];
        }
    }

    kernel void reduction(int n, global const float *x, global float *sums) {
        local float partial[256];
        int thread = get_local_id(0);
        int i = get_global_id(0);
        partial[thread] = i < n ? x[i] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int distance = get_local_size(0) / 2; distance > 0; distance /= 2) {
            if (thread < distance) {
                partial[thread] += partial[thread + distance];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        if (thread == 0) {
            sums[get_group_id(0)] = partial[0];
        }
    }

    kernel void product(int n, global const float *a, global const float *b, global float *c) {
        local float tileA[16][16];
        local float tileB[16][16];
        int x = get_local_id(0);
        int y = get_local_id(1);
        int column = get_global_id(0);
        int row = get_global_id(1);
        float sum = 0;
        for (int tile = 0; tile < n; tile += 16) {
            tileA[y][x] = a[row * n + tile + x];
            tileB[y][x] = b[(tile + y) * n + column];
            barrier(CLK_LOCAL_MEM_FENCE);
            for (int k = 0; k < 16; k++) {
                sum += tileA[y][k] * tileB[k][x];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
        c[row * n + column] = sum;
    }
);

static cl_context context;
static cl_command_queue queue;
static cl_program program;

static void require(int holds, const char *what) {
    if (!holds) {
        fprintf(stderr, "Failed: %s\n", what);
        exit(1);
    }
}

#define CALL(call) require((call) == CL_SUCCESS, #call)
#define ARGUMENT(kernel, index, value) CALL(clSetKernelArg(kernel, index, sizeof value, &value))

static double seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

// Element i is i % period.
static cl_mem buffer(int length, int period) {
    float *values = malloc(length * sizeof(float));
    for (int i = 0; i < length; i++) {
        values[i] = i % period;
    }
    cl_mem memory = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, length * sizeof(float), values, NULL);
    free(values);
    return memory;
}

static float *download(cl_mem memory, int length) {
    float *values = malloc(length * sizeof(float));
    CALL(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, length * sizeof(float), values, 0, NULL, NULL));
    return values;
}

// Prints the best time for a unit of work, and returns the number of runs.
static int measure(const char *name, double units, cl_kernel kernel, int dimensions, size_t grid, size_t block) {
    double best = INFINITY;
    int runs = 0;
    for (double begin = seconds(); runs < 3 || seconds() < begin + 3; runs++) {
        double start = seconds();
        CALL(clEnqueueNDRangeKernel(
            queue, kernel, dimensions, NULL, (size_t[]){grid, grid}, (size_t[]){block, block}, 0, NULL, NULL));
        CALL(clFinish(queue));
        best = fmin(best, seconds() - start);
    }
    printf("%s %g\n", name, best * 1e9 / units);
    return runs;
}

static void saxpy(int n) {
    cl_kernel kernel = clCreateKernel(program, "saxpy", NULL);
    float a = 2;
    cl_mem x = buffer(n, 7), y = buffer(n, 1);
    ARGUMENT(kernel, 0, n);
    ARGUMENT(kernel, 1, a);
    ARGUMENT(kernel, 2, x);
    ARGUMENT(kernel, 3, y);
    int runs = measure("saxpy", n, kernel, 1, n, 256);
    float *result = download(y, n);
    for (int i = 0; i < n; i++) {
        require(result[i] == runs * a * (i % 7), "the result of saxpy");
    }
    free(result);
}

static void reduction(int n) {
    cl_kernel kernel = clCreateKernel(program, "reduction", NULL);
    cl_mem x = buffer(n, 7), sums = buffer(n / 256, 1);
    ARGUMENT(kernel, 0, n);
    ARGUMENT(kernel, 1, x);
    ARGUMENT(kernel, 2, sums);
    measure("reduction", n, kernel, 1, n, 256);
    float *result = download(sums, n / 256);
    for (int i = 0; i < n; i++) {
        result[i / 256] -= i % 7;
        require(i % 256 < 255 || result[i / 256] == 0, "the result of the reduction");
    }
    free(result);
}

static void product(int n) {
    cl_kernel kernel = clCreateKernel(program, "product", NULL);
    cl_mem a = buffer(n * n, 7), b = buffer(n * n, 11), c = buffer(n * n, 1);
    ARGUMENT(kernel, 0, n);
    ARGUMENT(kernel, 1, a);
    ARGUMENT(kernel, 2, b);
    ARGUMENT(kernel, 3, c);
    measure("product", (double) n * n * n, kernel, 2, n, 16);
    float *result = download(c, n * n);
    for (int i = 0; i < n * n; i++) {
        int sum = 0;
        for (int k = 0; k < n; k++) {
            sum += ((i / n * n + k) % 7) * ((k * n + i % n) % 11);
        }
        require(result[i] == sum, "the result of the product");
    }
    free(result);
}

int main(int count, char **arguments) {
    require(count == 3, "to give a length and an order");
    cl_platform_id platform;
    cl_device_id device;
    CALL(clGetPlatformIDs(1, &platform, NULL));
    CALL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = clCreateCommandQueue(context, device, 0, NULL);
    program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    CALL(clBuildProgram(program, 1, &device, "", NULL, NULL));
    saxpy(atoi(arguments[1]));
    reduction(atoi(arguments[1]));
    product(atoi(arguments[2]));
}
