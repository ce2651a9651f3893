package io.github.jcudacompat.facade;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasGetPointerMode;
import static jcuda.jcublas.JCublas2.cublasGetStream;
import static jcuda.jcublas.JCublas2.cublasSetPointerMode;
import static jcuda.jcublas.cublasPointerMode.CUBLAS_POINTER_MODE_DEVICE;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.conformance.Conformance;
import io.github.jcudacompat.support.ManyThreads;
import java.lang.reflect.Array;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import jcuda.compat.CudaStream;
import jcuda.compat.Memory;
import jcuda.compat.blas.AtomicsMode;
import jcuda.compat.blas.Blas;
import jcuda.compat.blas.Layout;
import jcuda.compat.blas.Matrix;
import jcuda.jcublas.cublasHandle;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The operands are small whole numbers, so that both precisions are exact. */
@Conformance
@ParameterizedClass
@ValueSource(classes = {float[].class, double[].class})
class BlasFacadeTest<A> extends OnDevice {
    private final Class<A> type;
    private final Random random = new Random(1);
    private Blas blas;

    BlasFacadeTest(Class<A> type) {
        this.type = type;
    }

    @BeforeEach
    void openBlas() {
        blas = Blas.open(gpu);
    }

    @Test
    void vectors() {
        Memory<A> x = vector(9, 3, -4, 9).slice(1, 2);
        Memory<A> y = vector(10, 20);

        blas.axpy(2, x, y);
        blas.scal(0.5, y);

        assertArrayEquals(new double[] {8, 6}, values(y));
        assertEquals(List.of(0.0, 100.0, 0.0), List.of(blas.dot(x, y), blas.dot(y, y), blas.nrm2(x.slice(0, 0))));
        assertEquals(5, blas.nrm2(x), 1e-6);
    }

    @Test
    void productsInEveryMixOfLayoutsLeaveThePaddingAlone() {
        for (int layouts = 0; layouts < 8; layouts++) {
            Matrix<A> a = padded(3, 5, layouts & 1);
            Matrix<A> b = padded(5, 4, layouts & 2);
            Matrix<A> c = padded(3, 4, layouts & 4);
            double[] expected = expected(a, b, c);

            blas.gemm(2, a, b, -3, c);

            assertArrayEquals(expected, values(c.memory()), a + ", " + b + ", " + c);
        }
    }

    @Test
    void matrixTimesVectorInBothLayouts() {
        for (int layout = 0; layout < 2; layout++) {
            for (int columns : new int[] {5, 0}) {
                Matrix<A> a = padded(3, columns, layout);
                Matrix<A> x = Matrix.columnMajor(random(columns), columns, 1);
                Matrix<A> y = Matrix.columnMajor(random(3), 3, 1);
                double[] expected = expected(a, x, y);

                blas.gemv(2, a, x.memory(), -3, y.memory());

                assertArrayEquals(expected, values(y.memory()), 0, a.toString());
            }
        }
    }

    @Test
    void batchesEvenlySpacedOrNot() {
        for (List<Integer> order : List.of(List.of(0, 1, 2), List.of(1, 2, 0), List.of(0))) {
            Memory<A> factors = random(3 * 6);
            Memory<A> results = random(3 * 8);
            List<Matrix<A>> a = order.stream()
                    .map(i -> Matrix.rowMajor(factors.slice(6L * i, 6), 2, 3))
                    .toList();
            List<Matrix<A>> b = Collections.nCopies(order.size(), padded(3, 4, 1));
            List<Matrix<A>> c = order.stream()
                    .map(i -> Matrix.rowMajor(results.slice(8L * i, 8), 2, 4))
                    .toList();
            Object[] expected = IntStream.range(0, c.size())
                    .mapToObj(i -> expected(a.get(i), b.get(i), c.get(i)))
                    .toArray();

            blas.gemmBatched(2, a, b, -3, c);

            assertArrayEquals(
                    expected, c.stream().map(each -> values(each.memory())).toArray());
        }
    }

    @Test
    void settingsReachTheHandle() {
        CudaStream stream = gpu.createStream();
        cudaStream_t found = new cudaStream_t();

        blas.setStream(stream);
        blas.setAtomicsMode(AtomicsMode.ALLOWED);
        cublasGetStream(blas.toLegacy(), found);

        assertEquals(stream.toLegacy(), found);
        assertEquals(AtomicsMode.ALLOWED, Blas.wrap(gpu, blas.address()).atomicsMode());
    }

    @Test
    void borrowedHandleKeepsItsPointerModeAndItsLife() {
        cublasHandle legacy = new cublasHandle();
        int[] mode = {0};
        cublasCreate(legacy);
        cublasSetPointerMode(legacy, CUBLAS_POINTER_MODE_DEVICE);

        try (Blas borrowed = Blas.wrap(gpu, legacy)) {
            assertEquals(11, borrowed.dot(vector(1, 2), vector(3, 4)));
        }
        cublasGetPointerMode(legacy, mode);

        assertEquals(CUBLAS_POINTER_MODE_DEVICE, mode[0]);
        cublasDestroy(legacy);
    }

    @Test
    void manyThreadsShareAHandle() throws Exception {
        Memory<A> ones = vector(1, 1);

        ManyThreads.run(100, i -> assertEquals(i + 1, blas.dot(vector(i, 1), ones)));
    }

    /** The memory of C after {@code C = 2 A B - 3 C}. */
    private double[] expected(Matrix<A> a, Matrix<A> b, Matrix<A> c) {
        double[] left = values(a.memory());
        double[] right = values(b.memory());
        double[] result = values(c.memory());
        for (int row = 0; row < c.rows(); row++) {
            for (int column = 0; column < c.columns(); column++) {
                double sum = 0;
                for (int k = 0; k < a.columns(); k++) {
                    sum += left[index(a, row, k)] * right[index(b, k, column)];
                }
                result[index(c, row, column)] = 2 * sum - 3 * result[index(c, row, column)];
            }
        }
        return result;
    }

    private static int index(Matrix<?> matrix, int row, int column) {
        return matrix.layout() == Layout.ROW_MAJOR ? row * matrix.stride() + column : column * matrix.stride() + row;
    }

    private Matrix<A> padded(int rows, int columns, int layoutBit) {
        Memory<A> memory = random((rows + 2) * (columns + 3));
        Matrix<A> whole = layoutBit == 0
                ? Matrix.rowMajor(memory, rows + 2, columns + 3)
                : Matrix.columnMajor(memory, rows + 2, columns + 3);
        return whole.block(1, 2, rows, columns);
    }

    private Memory<A> random(int length) {
        return vector(random.ints(length, 1, 10).toArray());
    }

    private Memory<A> vector(int... values) {
        A array = type.cast(Array.newInstance(type.getComponentType(), values.length));
        IntStream.range(0, values.length).forEach(i -> Array.setInt(array, i, values[i]));
        return gpu.upload(array);
    }

    private double[] values(Memory<A> memory) {
        A array = memory.toArray();
        return IntStream.range(0, Array.getLength(array))
                .mapToDouble(i -> Array.getDouble(array, i))
                .toArray();
    }
}
