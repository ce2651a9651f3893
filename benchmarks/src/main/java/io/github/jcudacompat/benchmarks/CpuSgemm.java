package io.github.jcudacompat.benchmarks;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasColMajor;
import static org.bytedeco.openblas.global.openblas_nolapack.CblasNoTrans;
import static org.bytedeco.openblas.global.openblas_nolapack.cblas_sgemm;

import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import org.bytedeco.javacpp.FloatPointer;
import org.bytedeco.javacpp.Loader;
import org.bytedeco.openblas.global.openblas_nolapack;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** SGEMM through the legacy API on the CPU back end, beside the same OpenBLAS called directly. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 1, time = 2)
@Measurement(iterations = 3, time = 2)
@Fork(
        value = 3,
        jvmArgsAppend = {"-Djcuda.backend=cpu", "--enable-native-access=ALL-UNNAMED"})
public class CpuSgemm {
    private static final int N = 2048;
    private static final long BYTES = (long) N * N * Sizeof.FLOAT;
    private static final float[] A = wholeNumbers(1);
    private static final float[] B = wholeNumbers(2);

    /** The operands in device memory. */
    @State(Scope.Benchmark)
    public static class OnBackEnd {
        private final cublasHandle handle = new cublasHandle();
        private final Pointer a = new Pointer();
        private final Pointer b = new Pointer();
        private final Pointer c = new Pointer();

        @Setup(Level.Trial)
        public void upload() {
            JCuda.setExceptionsEnabled(true);
            JCublas2.setExceptionsEnabled(true);
            cublasCreate(handle);
            List.of(a, b, c).forEach(matrix -> cudaMalloc(matrix, BYTES));
            cudaMemcpy(a, Pointer.to(A), BYTES, cudaMemcpyHostToDevice);
            cudaMemcpy(b, Pointer.to(B), BYTES, cudaMemcpyHostToDevice);
        }

        @TearDown(Level.Trial)
        public void verify() {
            float[] product = new float[N * N];
            cudaMemcpy(Pointer.to(product), c, BYTES, cudaMemcpyDeviceToHost);
            check(product);
        }
    }

    /** The operands in JavaCPP's native memory. */
    @State(Scope.Benchmark)
    public static class InJavaCpp {
        static {
            // This loads the natives that FloatPointer needs.
            Loader.load(openblas_nolapack.class);
        }

        private final FloatPointer a = new FloatPointer(A);
        private final FloatPointer b = new FloatPointer(B);
        private final FloatPointer c = new FloatPointer((long) N * N);

        @TearDown(Level.Trial)
        public void verify() {
            float[] product = new float[N * N];
            c.get(product);
            check(product);
        }
    }

    @Benchmark
    public void legacyApi(OnBackEnd on) {
        Pointer one = Pointer.to(new float[] {1});
        Pointer zero = Pointer.to(new float[] {0});
        cublasSgemm(on.handle, CUBLAS_OP_N, CUBLAS_OP_N, N, N, N, one, on.a, N, on.b, N, zero, on.c, N);
        cudaDeviceSynchronize();
    }

    @Benchmark
    public void openBlasDirectly(InJavaCpp in) {
        cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, N, N, N, 1, in.a, N, in.b, N, 0, in.c, N);
    }

    /** Checks the diagonal, which involves every element of both factors. */
    private static void check(float[] product) {
        for (int i = 0; i < N; i++) {
            float expected = 0;
            for (int k = 0; k < N; k++) {
                expected += A[k * N + i] * B[i * N + k];
            }
            if (product[i * N + i] != expected) {
                throw new IllegalStateException("The product is wrong in row " + i);
            }
        }
    }

    /** Small whole numbers keep every sum exact. */
    private static float[] wholeNumbers(long seed) {
        Random random = new Random(seed);
        float[] values = new float[N * N];
        for (int i = 0; i < values.length; i++) {
            values[i] = random.nextInt(-8, 9);
        }
        return values;
    }
}
