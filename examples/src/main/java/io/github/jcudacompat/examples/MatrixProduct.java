package io.github.jcudacompat.examples;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetMatrix;
import static jcuda.jcublas.JCublas2.cublasSetMatrix;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.runtime.JCuda.cudaDriverGetVersion;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static jcuda.runtime.JCuda.cudaMalloc;
import static jcuda.runtime.JCuda.cudaRuntimeGetVersion;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaDeviceProp;

/** Multiplies two matrices with cuBLAS, checks the product, and prints how fast it went. */
public final class MatrixProduct {
    private static final int M = 4096;
    private static final int N = 3072;
    private static final int K = 2048;

    private MatrixProduct() {}

    /** Takes the number of timed runs, if that is not to be nine. */
    public static void main(String[] args) {
        JCuda.setExceptionsEnabled(true);
        JCublas2.setExceptionsEnabled(true);
        printDevice();

        // Small whole numbers keep every sum exact, so the check needs no tolerance.
        Random random = new Random(1);
        float[] a = wholeNumbers(random, M * K);
        float[] b = wholeNumbers(random, K * N);
        float[] c = new float[M * N];
        multiply(a, b, c, Stopwatch.runs(args));

        float[] probe = wholeNumbers(random, N);
        check(a, b, c, probe);
        System.out.println("Product:   correct");
    }

    private static void printDevice() {
        cudaDeviceProp device = new cudaDeviceProp();
        cudaGetDeviceProperties(device, 0);
        int[] runtime = {0};
        int[] driver = {0};
        cudaRuntimeGetVersion(runtime);
        cudaDriverGetVersion(driver);
        System.out.printf("Device:    %s, compute capability %d.%d%n", device.getName(), device.major, device.minor);
        System.out.printf("CUDA:      runtime %s, driver %s%n", version(runtime[0]), version(driver[0]));
        System.out.printf("Java:      %s%n", Runtime.version());
    }

    private static void multiply(float[] a, float[] b, float[] c, int runs) {
        cublasHandle handle = new cublasHandle();
        cublasCreate(handle);
        Pointer deviceA = allocate(a);
        Pointer deviceB = allocate(b);
        Pointer deviceC = allocate(c);
        Pointer one = Pointer.to(new float[] {1});
        Pointer zero = Pointer.to(new float[] {0});

        double upload = Stopwatch.medianSeconds(runs, () -> {
            cublasSetMatrix(M, K, Sizeof.FLOAT, Pointer.to(a), M, deviceA, M);
            cublasSetMatrix(K, N, Sizeof.FLOAT, Pointer.to(b), K, deviceB, K);
        });
        double product = Stopwatch.medianSeconds(
                runs,
                () -> cublasSgemm(
                        handle, CUBLAS_OP_N, CUBLAS_OP_N, M, N, K, one, deviceA, M, deviceB, K, zero, deviceC, M));
        double download =
                Stopwatch.medianSeconds(runs, () -> cublasGetMatrix(M, N, Sizeof.FLOAT, deviceC, M, Pointer.to(c), M));

        System.out.printf("Upload:    %.1f GB/s from float[]%n", (bytes(a) + bytes(b)) / upload / 1e9);
        System.out.printf("SGEMM:     %,.0f GFLOP/s for %d x %d x %d%n", 2.0 * M * N * K / product / 1e9, M, N, K);
        System.out.printf("Download:  %.1f GB/s to float[]%n", bytes(c) / download / 1e9);

        List.of(deviceA, deviceB, deviceC).forEach(JCuda::cudaFree);
        cublasDestroy(handle);
    }

    /** Compares C x with A (B x), which involves every element of C at a fraction of the product's cost. */
    private static void check(float[] a, float[] b, float[] c, float[] probe) {
        double[] x = new double[N];
        // An odd number is never zero, so no column goes unchecked.
        Arrays.setAll(x, column -> 2 * probe[column] + 1);
        int row = Arrays.mismatch(times(c, M, x), times(a, M, times(b, K, x)));
        if (row >= 0) {
            throw new IllegalStateException("The product is wrong in row " + row);
        }
    }

    private static double[] times(float[] matrix, int rows, double[] vector) {
        double[] result = new double[rows];
        for (int column = 0; column < vector.length; column++) {
            for (int row = 0; row < rows; row++) {
                result[row] += matrix[column * rows + row] * vector[column];
            }
        }
        return result;
    }

    private static float[] wholeNumbers(Random random, int count) {
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = random.nextInt(-8, 9);
        }
        return values;
    }

    private static Pointer allocate(float[] like) {
        Pointer pointer = new Pointer();
        cudaMalloc(pointer, bytes(like));
        return pointer;
    }

    private static long bytes(float[] values) {
        return (long) values.length * Sizeof.FLOAT;
    }

    private static String version(int number) {
        return number / 1000 + "." + number % 1000 / 10;
    }
}
