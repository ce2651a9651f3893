package io.github.jcudacompat.cublas.conformance;

import static io.github.jcudacompat.kit.conformance.Results.floatOf;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.jcublas.JCublas2.cublasCgetrfBatched;
import static jcuda.jcublas.JCublas2.cublasIsamax;
import static jcuda.jcublas.JCublas2.cublasIsamin;
import static jcuda.jcublas.JCublas2.cublasSaxpy;
import static jcuda.jcublas.JCublas2.cublasScopy;
import static jcuda.jcublas.JCublas2.cublasSdot;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.JCublas2.cublasSetStream;
import static jcuda.jcublas.JCublas2.cublasSgeam;
import static jcuda.jcublas.JCublas2.cublasSgemm;
import static jcuda.jcublas.JCublas2.cublasSgemv;
import static jcuda.jcublas.JCublas2.cublasSgetrfBatched;
import static jcuda.jcublas.JCublas2.cublasSgetriBatched;
import static jcuda.jcublas.JCublas2.cublasSnrm2;
import static jcuda.jcublas.JCublas2.cublasSscal;
import static jcuda.jcublas.JCublas2.cublasSsymv;
import static jcuda.jcublas.cublasFillMode.CUBLAS_FILL_MODE_UPPER;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;
import static jcuda.jcublas.cublasOperation.CUBLAS_OP_T;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_HOST;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What cuBLAS promises beyond the formulas. */
@Conformance
class BlasCornerConformanceTest extends InPrimaryContext {
    private static final float NAN = Float.NaN;

    private final Pointer zero = Pointer.to(new float[] {0});
    private final Pointer two = Pointer.to(new float[] {2});
    private cublasHandle handle;

    @BeforeEach
    void createHandle() {
        handle = owned(new cublasHandle(), JCublas2::cublasCreate, JCublas2::cublasDestroy);
    }

    @Test
    void withABetaOfZeroTheTargetIsNotRead() {
        Pointer a = onDevice(1, 2, 3, 4);
        List<Pointer> targets =
                Stream.generate(() -> onDevice(NAN, NAN)).limit(3).toList();

        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 2, two, a, 2, a, 2, zero, targets.get(0), 2);
        cublasSgemv(handle, CUBLAS_OP_N, 2, 2, two, a, 2, a, 1, zero, targets.get(1), 1);
        cublasSsymv(handle, CUBLAS_FILL_MODE_UPPER, 2, two, a, 2, a, 1, zero, targets.get(2), 1);

        assertArrayEquals(new float[] {14, 20}, floats(targets.get(0), 2));
        assertArrayEquals(new float[] {14, 20}, floats(targets.get(1), 2));
        assertArrayEquals(new float[] {14, 22}, floats(targets.get(2), 2));
    }

    @Test
    void productWithoutDepthScalesTheTarget() {
        Pointer c = onDevice(1, 2);

        cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 1, 0, two, new Pointer(), 2, new Pointer(), 1, two, c, 2);

        assertArrayEquals(new float[] {2, 4}, floats(c, 2));
    }

    @Test
    void geamTransposesWithoutASecondMatrixAndAddsInPlace() {
        Pointer c = onDevice(NAN, NAN, NAN, NAN, NAN, NAN);

        cublasSgeam(
                handle,
                CUBLAS_OP_T,
                CUBLAS_OP_N,
                2,
                3,
                two,
                onDevice(1, 2, 3, 4, 5, 6),
                3,
                zero,
                new Pointer(),
                2,
                c,
                2);
        cublasSgeam(handle, CUBLAS_OP_N, CUBLAS_OP_N, 2, 3, two, c, 2, two, c, 2, c, 2);

        assertArrayEquals(new float[] {8, 32, 16, 40, 24, 48}, floats(c, 6));
    }

    @Test
    void incrementOfZeroRepeatsAnElement() {
        Pointer y = onDevice(0, 0, 0);

        cublasScopy(handle, 3, onDevice(7), 0, y, 1);
        cublasSaxpy(handle, 3, two, onDevice(1), 0, y, 1);

        assertArrayEquals(new float[] {9, 9, 9}, floats(y, 3));
    }

    @Test
    void longVectorsAreReversedSummedAndSearchedWhole() {
        int n = 1_000_003;
        float[] values = new float[n];
        IntStream.range(0, n).forEach(i -> values[i] = 1 + i % 3);
        values[700_000] = -9;
        values[900_000] = 9;
        values[n - 1] = 0;
        Pointer x = onDevice(values);
        Pointer reversed = zeroed(4L * n);

        cublasScopy(handle, n, x, -1, reversed, 1);

        float[] back = floats(reversed, n);
        assertTrue(IntStream.range(0, n).allMatch(i -> back[i] == values[n - 1 - i]));
        double squares =
                IntStream.range(0, n).mapToDouble(i -> values[i] * values[i]).sum();
        assertEquals(700_001, intOf(index -> cublasIsamax(handle, n, x, 1, Pointer.to(index))));
        assertEquals(n, intOf(index -> cublasIsamin(handle, n, x, 1, Pointer.to(index))));
        assertEquals(squares, floatOf(sum -> cublasSdot(handle, n, x, 1, reversed, -1, Pointer.to(sum))));
        assertEquals(Math.sqrt(squares), floatOf(norm -> cublasSnrm2(handle, n, x, 1, Pointer.to(norm))), 0.01);
    }

    @Test
    void scalarOnTheHostCountsAsItWasAndOneOnTheDeviceAsItWillBe() {
        CompletableFuture<Void> gate = new CompletableFuture<Void>().completeOnTimeout(null, 10, TimeUnit.SECONDS);
        Pointer x = onDevice(1);
        Pointer factors = onDevice(1, 5);
        Pointer onHost = pinned(Sizeof.FLOAT);
        onHost.getByteBuffer().putFloat(0, 1);
        cublasSetStream(handle, new cudaStream_t(stream));
        // A GPU waits for the device the first time that it loads a routine.
        Runnable scaleByBoth = () -> {
            cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_HOST);
            cublasSscal(handle, 1, onHost, x, 1);
            cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE);
            cublasSscal(handle, 1, factors, x, 1);
        };
        scaleByBoth.run();

        cuLaunchHostFunc(stream, ignored -> gate.join(), null);
        cudaMemcpyAsync(factors, factors.withByteOffset(4), 4, cudaMemcpyDeviceToDevice, new cudaStream_t(stream));
        onHost.getByteBuffer().putFloat(0, 3);
        scaleByBoth.run();
        onHost.getByteBuffer().putFloat(0, 100);
        gate.complete(null);

        assertArrayEquals(new float[] {15}, floats(x, 1));
    }

    @Test
    void factorsExchangeRowsAndReportASingularMatrix() {
        Pointer regular = onDevice(1, 4, 2, 2);
        Pointer singular = onDevice(2, 1, 4, 2);
        Pointer inverse = zeroed(16);
        Pointer pivots = zeroed(16);
        Pointer info = zeroed(8);

        cublasSgetrfBatched(handle, 2, holding(Pointer.to(regular, singular), 16), 2, pivots, info, 2);
        int[] reported = ints(info, 2);
        cublasSgetriBatched(
                handle, 2, holding(Pointer.to(regular), 8), 2, pivots, holding(Pointer.to(inverse), 8), 2, info, 1);

        assertArrayEquals(new int[] {0, 2}, reported);
        assertArrayEquals(new int[] {2, 2, 1, 2}, ints(pivots, 4));
        assertArrayEquals(new float[] {4, 0.25f, 2, 1.5f}, floats(regular, 4));
        assertArrayEquals(new float[] {-1 / 3f, 2 / 3f, 1 / 3f, -1 / 6f}, floats(inverse, 4), 1e-6f);
    }

    @Test
    void complexPivotHasTheGreatestModulus() {
        Pointer pivots = zeroed(8);
        Pointer matrix = onDevice(3, 3, 5, 0, 1, 0, 0, 1);

        cublasCgetrfBatched(handle, 2, holding(Pointer.to(matrix), 8), 2, pivots, zeroed(4), 1);

        assertArrayEquals(new int[] {2, 2}, ints(pivots, 2));
    }

    @Test
    void firstApisTriangularProductWorksInPlace() {
        Pointer b = onDevice(1, 10);
        JCublas.cublasInit();

        JCublas.cublasStrmm('l', 'U', 'n', 'N', 2, 1, 2, onDevice(1, NAN, 3, 4), 2, b, 2);

        assertArrayEquals(new float[] {62, 80}, floats(b, 2));
    }

    private Pointer onDevice(float... values) {
        return holding(Pointer.to(values), (long) values.length * Sizeof.FLOAT);
    }
}
