package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import jcuda.Pointer;
import jcuda.compat.CudaCallException;
import jcuda.compat.FuncAttribute;
import jcuda.compat.FuncCache;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

@Conformance
class KernelFacadeTest extends OnDevice {
    private static final String SOURCE = """
            struct Pair { int first; double second; };
            __global__ void widths(bool t, char b, short s, char16_t c, int i, long long l, float f, double d, Pair p,
                                   double* out) {
                double all[] = {1.0 * t, 1.0 * b, 1.0 * s, 1.0 * c, 1.0 * i, 1.0 * l, f, d, 1.0 * p.first, p.second};
                for (int k = 0; k < 10; k++) out[k] = all[k];
            }
            namespace math {
            template <class T> __global__ void fill(T* out, T value) { out[threadIdx.x] = value * FACTOR; }
            }
            extern "C" __global__ void shape(int* out) {
                unsigned shared;
                asm("mov.u32 %0, %%dynamic_smem_size;" : "=r"(shared));
                out[0] = gridDim.x; out[1] = gridDim.y; out[2] = gridDim.z;
                out[3] = blockDim.x; out[4] = blockDim.y; out[5] = blockDim.z; out[6] = shared;
            }
            """;
    private static final String PTX = """
            .version 7.8
            .target sm_75
            .address_size 64
            .visible .entry mark(.param .u64 out) {
                .reg .u64 address;
                ld.param.u64 address, [out];
                st.u32 [address], 42;
                ret;
            }
            """;

    @BeforeAll
    static void requireTheCompiler() {
        Needs.nvrtc();
    }

    @Test
    void plainJavaValuesArrive() {
        Memory<double[]> out = gpu.allocate(double[].class, 10);
        ByteBuffer pair = ByteBuffer.allocate(20)
                .order(ByteOrder.nativeOrder())
                .putInt(4, 11)
                .putDouble(12, 2.5)
                .position(4);

        compile("widths")
                .launch(
                        Launch.of(1, 1),
                        true,
                        (byte) 3,
                        (short) -4,
                        (char) 60_000,
                        -5,
                        -1L << 40,
                        1.5f,
                        Math.PI,
                        pair,
                        out.toLegacy());

        assertArrayEquals(new double[] {1, 3, -4, 60_000, -5, -1L << 40, 1.5, Math.PI, 11, 2.5}, out.toArray());
    }

    @Test
    void templateIsNamedAsInCpp() {
        Memory<long[]> out = gpu.upload(new long[4]);
        Kernel fill = compile("math::fill<long long>");
        fill.setCachePreference(FuncCache.PREFER_L1);

        fill.launch(Launch.of(1, 2), out.slice(1, 2), 1L << 40);
        fill.launch(Launch.covering(0), out, 1L);

        assertArrayEquals(new long[] {0, 3L << 40, 3L << 40, 0}, out.toArray());
    }

    @Test
    void siblingGetsEachDimension() {
        Memory<int[]> out = gpu.allocate(int[].class, 7);
        Kernel first = compile("widths");
        Kernel shape = first.sibling("shape");
        shape.setAttribute(FuncAttribute.MAX_DYNAMIC_SHARED_MEMORY_SIZE, 50_000);

        shape.launch(Launch.of(1, 1).withGrid(2, 3, 4).withBlock(5, 6, 7).withSharedBytes(50_000), out);
        first.close();

        assertArrayEquals(new int[] {2, 3, 4, 5, 6, 7, 50_000}, out.toArray());
        assertRefused(
                IllegalStateException.class,
                "The kernel shape is closed, because its kernel widths is",
                () -> shape.launch(Launch.of(1, 1), out));
    }

    @Test
    void ptxIsLoadedOrCompiledTo() {
        Memory<int[]> out = gpu.allocate(int[].class, 1);

        gpu.load(PTX, "mark").launch(Launch.of(1, 1), out);
        gpu.compile(ADD, "add", "-arch=compute_75").launch(Launch.of(1, 1), out, 1);

        assertArrayEquals(new int[] {43}, out.toArray());
    }

    @Test
    void wrongArgumentsAreNamed() {
        Kernel add = gpu.compile(ADD, "add");
        Memory<int[]> data = gpu.upload(new int[1]);
        Launch one = Launch.of(1, 1);
        Class<IllegalArgumentException> wrong = IllegalArgumentException.class;

        assertRefused(wrong, "Kernel add takes 2 arguments, but was given 1", () -> add.launch(one, data));
        assertRefused(
                wrong,
                "Argument 1 of kernel add must have 4 bytes, but is a Long of 8",
                () -> add.launch(one, data, 1L));
        assertRefused(wrong, "Argument 0 of kernel add is a int[]", () -> add.launch(one, new int[1], 1));
        assertRefused(wrong, "Argument 0 of kernel add is null", () -> add.launch(one, null, 1));
        assertRefused(wrong, "points to an array", () -> add.launch(one, Pointer.to(new int[1]), 1));
        assertRefused(
                CudaCallException.class,
                "add in 1 x 1 x 1 blocks of 5000 x 1 x 1 threads",
                () -> add.launch(Launch.of(1, 5000), data, 1));
        assertArrayEquals(new int[1], data.toArray());
    }

    @Test
    void codeThatIsWrongThrowsWithItsLog() {
        assertRefused(
                CudaCallException.class,
                "\"nonsense\" is undefined",
                () -> gpu.compile("__global__ void k() { nonsense; }", "k"));
        assertRefused(CudaCallException.class, "\"absent\" is undefined", () -> gpu.compile(ADD, "absent"));
        assertRefused(CudaCallException.class, "nonsense", () -> gpu.load(PTX.replace("ret;", "nonsense;"), "mark"));
        assertRefused(IllegalArgumentException.class, "has no kernel absent", () -> gpu.load(PTX, "absent"));
    }

    private Kernel compile(String name) {
        return gpu.compile(SOURCE, name, "-DFACTOR=3");
    }
}
