package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static jcuda.driver.JCudaDriver.cuModuleGetFunction;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.compat.CudaModule;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Conformance
class ModuleFacadeTest extends OnDevice {
    private static final Class<IllegalArgumentException> WRONG = IllegalArgumentException.class;
    private static final Launch ONE = Launch.of(1, 1);
    private static final String SOURCE = """
            namespace physics { __constant__ float table[3]; }
            __device__ int launches = 40;
            template <class T> __global__ void read(T* out) { *out = physics::table[2]; launches++; }
            template __global__ void read<int>(int*);
            extern "C" __global__ void store(float* out, float value) { *out = value; }
            namespace math { __global__ void negate(double* x) { *x = -*x; } }
            __global__ void count(int* hits, int width, int height, int depth) {
                int x = blockIdx.x * blockDim.x + threadIdx.x;
                int y = blockIdx.y * blockDim.y + threadIdx.y;
                int z = blockIdx.z * blockDim.z + threadIdx.z;
                if (x < width && y < height && z < depth) atomicAdd(hits + (z * height + y) * width + x, 1);
            }
            """;

    @BeforeAll
    static void requireTheCompiler() {
        Needs.nvrtc();
    }

    @Test
    void kernelsOfOneCompilationShareItsVariables() {
        CudaModule module = gpu.compileModule(SOURCE, List.of("read<float>", "read<double>", "physics::table"));
        Memory<float[]> single = gpu.allocate(float[].class, 1);
        Memory<double[]> wide = gpu.allocate(double[].class, 1);
        Memory<int[]> launches = module.variable("launches", int[].class);

        module.variable("physics::table", float[].class).copyFrom(new float[] {1, 2, 3});
        module.kernel("read<float>").launch(ONE, single);
        module.kernel("read<double>").launch(ONE, wide);
        module.kernel("math::negate").launch(ONE, wide);

        assertEquals(List.of(3f, -3d, 42), List.of(single.toArray()[0], wide.toArray()[0], launches.toArray()[0]));
        assertRefused(
                WRONG, "declared as float[], which is no int[]", () -> module.variable("physics::table", int[].class));
        assertRefused(WRONG, "has no variable absent", () -> module.variable("absent", int[].class));
        assertRefused(WRONG, "only if compileModule was given its name", () -> module.kernel("read<long>"));
        module.close();
        assertRefused(
                IllegalStateException.class,
                "The variable launches is closed, because its module is",
                launches::toArray);
    }

    @Test
    void argumentsAreCheckedHoweverTheKernelWasFound() {
        for (Kernel store : List.of(
                gpu.compile(SOURCE, "store"), gpu.compile(SOURCE, "count").sibling("store"))) {
            assertStoresTwo(store);
            assertRefused(WRONG, "is declared as float*", () -> store.launch(ONE, gpu.allocate(double[].class, 1), 2));
        }
        assertStoresTwo(gpu.load(ptx(), "store"));
    }

    @Test
    void loadedCodeHasItsNamesOfCpp() {
        CudaModule module = gpu.loadModule(ptx());
        Memory<int[]> out = gpu.allocate(int[].class, 1);

        module.variable("physics::table", float[].class).fill(7);
        module.kernel("read<int>").launch(ONE, out);

        assertArrayEquals(new int[] {7}, out.toArray());
        assertRefused(
                WRONG,
                "is declared as double*",
                () -> module.kernel("math::negate").launch(ONE, out));
        assertRefused(WRONG, "has 4 bytes", () -> module.variable("launches", long[].class));
    }

    @Test
    void legacyCodeIsBorrowedWithItsTypes(@TempDir Path folder) throws IOException {
        CUmodule legacy = new CUmodule();
        CUfunction store = new CUfunction();
        cuModuleLoad(legacy, Files.writeString(folder.resolve("k.ptx"), ptx()).toString());
        cuModuleGetFunction(store, legacy, "store");
        Kernel borrowed = gpu.wrap(store);

        assertStoresTwo(borrowed);
        gpu.wrap(store).close();
        try (CudaModule module = gpu.wrap(legacy)) {
            assertStoresTwo(module.kernel("store"));
            assertEquals(List.of(legacy, store), List.of(module.toLegacy(), borrowed.toLegacy()));
        }
        assertEquals("kernel math::negate", borrowed.sibling("math::negate").toString());
        cuModuleUnload(legacy);

        assertRefused(
                IllegalStateException.class, "The kernel store has been destroyed", () -> assertStoresTwo(borrowed));
        assertRefused(WRONG, "The function is blank", () -> gpu.wrap(new CUfunction()));
    }

    @Test
    void legacyCodeLaunchesTheFacadesKernel() {
        Kernel store = gpu.compile(SOURCE, "store");
        CUfunction legacy = store.toLegacy();
        Memory<float[]> out = gpu.allocate(float[].class, 1);
        Pointer arguments = Pointer.to(Pointer.to(out.toLegacy()), Pointer.to(new float[] {5}));
        Runnable launch = () ->
                cuLaunchKernel(legacy, 1, 1, 1, 1, 1, 1, 0, gpu.createStream().toDriver(), arguments, null);

        launch.run();
        store.close();

        assertArrayEquals(new float[] {5}, out.toArray());
        assertRefused(CudaException.class, "CUDA_ERROR_INVALID_HANDLE", launch);
    }

    @Test
    void toolkitsHeadersNeedNoOption() {
        Memory<short[]> half = gpu.allocate(short[].class, 1);

        gpu.compile("""
                #include <cuda_fp16.h>
                #include <cuda_bf16.h>
                #include <cuComplex.h>
                #include <cooperative_groups.h>
                #include <cuda/std/atomic>
                #include <mma.h>
                __global__ void k(__half* out, float value) { *out = __float2half(value); }
                """, "k").launch(ONE, half, 2);

        assertArrayEquals(new short[] {0x4000}, half.toArray());
    }

    @ParameterizedTest
    @CsvSource({"1000, 1, 1", "70, 50, 1", "33, 5, 9"})
    void everyPointIsCoveredOnce(int width, int height, int depth) {
        Kernel count = gpu.compile(SOURCE, "count");
        Memory<int[]> hits = gpu.upload(new int[width * height * depth]);
        Launch all = Launch.covering(width, height, depth);

        for (Launch launch : List.of(all, all.withBlock(7, 3, 2), all.withBlockByOccupancy())) {
            count.launch(launch, hits, width, height, depth);
        }

        assertEquals(List.of(3), IntStream.of(hits.toArray()).distinct().boxed().toList());
    }

    private void assertStoresTwo(Kernel store) {
        Memory<float[]> out = gpu.upload(new float[1]);
        store.launch(ONE, out, 2);
        assertArrayEquals(new float[] {2}, out.toArray());
    }

    private static String ptx() {
        nvrtcProgram program = new nvrtcProgram();
        String[] ptx = new String[1];
        JNvrtc.nvrtcCreateProgram(program, SOURCE, null, 0, null, null);
        JNvrtc.nvrtcCompileProgram(program, 0, null);
        JNvrtc.nvrtcGetPTX(program, ptx);
        JNvrtc.nvrtcDestroyProgram(program);
        return ptx[0];
    }
}
