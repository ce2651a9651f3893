package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.jcusolver.JCusolverDn.cusolverDnSetStream;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcublas.cublasFillMode;
import jcuda.jcublas.cublasSideMode;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusolver.cusolverDnHandle;
import jcuda.jcusolver.cusolverEigMode;
import org.junit.jupiter.api.BeforeEach;

/** The base of the tests of cuSOLVER's dense routines. */
abstract class WithDenseSolver extends WithHandles {
    static final int M = 7;
    static final int N = 5;
    static final int LOWER = cublasFillMode.CUBLAS_FILL_MODE_LOWER;
    static final int UPPER = cublasFillMode.CUBLAS_FILL_MODE_UPPER;
    static final int LEFT = cublasSideMode.CUBLAS_SIDE_LEFT;
    static final int VECTORS = cusolverEigMode.CUSOLVER_EIG_MODE_VECTOR;

    final cusolverDnHandle solver = new cusolverDnHandle();

    WithDenseSolver(Precision precision) {
        super(precision);
    }

    @BeforeEach
    void createSolver() {
        owned(solver, JCusolverDn::cusolverDnCreate, JCusolverDn::cusolverDnDestroy);
        cusolverDnSetStream(solver, stream);
    }

    int dense(String name, Object... arguments) {
        return p.call(JCusolverDn.class, "cusolverDn" + name, solver, Arrays.asList(arguments));
    }

    /** A workspace and its number of elements. */
    List<Object> work(String routine, Object... arguments) {
        return work(size -> dense(routine + "_bufferSize", Arrays.asList(arguments), size));
    }

    List<Object> work(Consumer<int[]> query) {
        int size = intOf(query);
        return List.of(DeviceMemory.zeroed((long) size * p.bytes()), size);
    }

    /** Runs a routine whose size query takes the same arguments. */
    void run(String routine, Object... arguments) {
        succeeds(info -> dense(routine, Arrays.asList(arguments), work(routine, arguments), info));
    }

    static void succeeds(Consumer<Pointer> call) {
        assertEquals(0, infoOf(call));
    }

    static int infoOf(Consumer<Pointer> call) {
        return Ints.download(filled(Ints.room(1), call), 1)[0];
    }

    /** The columns of the vectors are orthonormal, and A takes each to a multiple of B times it. */
    void checkEigenpairs(Matrix a, Matrix b, Pointer vectors, Pointer values, int count) {
        Matrix v = p.download(vectors, a.rows, count);
        Matrix w = p.real().download(values, count, 1);
        p.check(a.times(v), b.times(v).times(w.asDiagonal()));
        p.check(Matrix.identity(count), v.adjoint().times(b).times(v));
        assertArrayEquals(Arrays.stream(w.re).sorted().toArray(), w.re);
    }

    void checkSingularValues(Matrix a, Pointer u, Pointer s, Matrix v, int count) {
        Matrix left = p.download(u, a.rows, count);
        p.check(a, left.times(p.real().download(s, count, 1).asDiagonal()).times(v.adjoint()));
        p.check(Matrix.identity(count), left.adjoint().times(left));
        p.check(Matrix.identity(count), v.adjoint().times(v));
    }

    /** Applies LAPACK's swaps of rows. */
    static Matrix swapped(Matrix matrix, int[] pivots) {
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, matrix.rows).boxed().toList());
        for (int i = 0; i < pivots.length; i++) {
            Collections.swap(order, i, pivots[i] - 1);
        }
        return matrix.rowsAt(order.stream().mapToInt(row -> row).toArray());
    }
}
