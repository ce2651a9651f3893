package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.filled;
import static jcuda.jcusolver.JCusolverDn.cusolverDnXgesvdjSetMaxSweeps;
import static jcuda.jcusolver.JCusolverDn.cusolverDnXgesvdjSetSortEig;
import static jcuda.jcusolver.JCusolverDn.cusolverDnXgesvdjSetTolerance;
import static jcuda.jcusolver.JCusolverDn.cusolverDnXsyevjSetMaxSweeps;
import static jcuda.jcusolver.JCusolverDn.cusolverDnXsyevjSetSortEig;
import static jcuda.jcusolver.JCusolverDn.cusolverDnXsyevjSetTolerance;
import static jcuda.jcusolver.cusolverEigType.CUSOLVER_EIG_TYPE_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.List;
import jcuda.Pointer;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusolver.gesvdjInfo;
import jcuda.jcusolver.syevjInfo;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSOLVER's eigenvalues and singular values. */
@ParameterizedClass
@EnumSource
class DenseSpectrumConformanceTest extends WithDenseSolver {
    private final Matrix hermitian;
    private final Matrix tall;

    DenseSpectrumConformanceTest(Precision precision) {
        super(precision);
        hermitian = precision.definite(N, 3).plus(Matrix.identity(N).scaled(-3 * N));
        tall = precision.random(M, N, 4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"evd", "gvd"})
    void allEigenpairs(String routine) {
        Pointer a = p.upload(hermitian.upper());
        Pointer w = p.real().room(N, 1);

        run("?{sy,he}" + routine, form(routine), VECTORS, UPPER, N, a, N, second(routine), w);

        checkEigenpairs(hermitian, metric(routine), a, w, N);
    }

    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @CsvSource({"evdx, 1002", "evdx, 1003", "gvdx, 1002", "gvdx, 1003"})
    void aRangeOfEigenpairs(String routine, int range) {
        Pointer all = p.real().room(N, 1);
        run(
                "?{sy,he}" + routine.replace("x", ""),
                form(routine),
                0,
                LOWER,
                N,
                p.upload(hermitian),
                N,
                second(routine),
                all);
        Matrix values = p.real().download(all, N, 1);
        Pointer a = p.upload(hermitian);
        Pointer w = p.real().room(N, 1);
        double low = (values.re[0] + values.re[1]) / 2;
        double high = (values.re[3] + values.re[4]) / 2;

        assertEquals(
                3,
                countOf(found -> run(
                        "?{sy,he}" + routine,
                        form(routine),
                        VECTORS,
                        range,
                        LOWER,
                        N,
                        a,
                        N,
                        second(routine),
                        low,
                        high,
                        2,
                        4,
                        found,
                        w)));

        p.real().check(values.part(1, 0, 3, 1), w);
        checkEigenpairs(hermitian, metric(routine), a, w, 3);
    }

    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @ValueSource(strings = {"evj", "gvj", "evjBatched"})
    void eigenpairsByJacobi(String routine) {
        syevjInfo settings =
                owned(new syevjInfo(), JCusolverDn::cusolverDnCreateSyevjInfo, JCusolverDn::cusolverDnDestroySyevjInfo);
        cusolverDnXsyevjSetTolerance(settings, 1e-14);
        cusolverDnXsyevjSetMaxSweeps(settings, 40);
        cusolverDnXsyevjSetSortEig(settings, 1);
        boolean batched = routine.endsWith("Batched");
        Pointer a = p.upload(hermitian.beside(hermitian.scaled(2)));
        Pointer w = p.real().room(N, 2);
        List<Object> operands = List.of(form(routine), VECTORS, LOWER, N, a, N, second(routine), w);
        List<Object> rest = batched ? List.of(settings, 2) : List.of(settings);

        dense(
                "?{sy,he}" + routine,
                operands,
                work(size -> dense("?{sy,he}" + routine + "_bufferSize", operands, size, rest)),
                Ints.room(2),
                rest);

        checkEigenpairs(hermitian, metric(routine), a, w, N);
        if (batched) {
            checkEigenpairs(
                    hermitian.scaled(2),
                    metric(routine),
                    a.withByteOffset((long) N * N * p.bytes()),
                    w.withByteOffset((long) N * p.real().bytes()),
                    N);
        } else {
            checkReport("Xsyevj", settings);
        }
    }

    @Test
    void singularValues() {
        Pointer s = p.real().room(N, 1);
        Pointer u = p.room(M, M);
        Pointer vt = p.room(N, N);

        succeeds(info -> dense(
                "?gesvd",
                'A',
                'A',
                M,
                N,
                p.upload(tall),
                M,
                s,
                u,
                M,
                vt,
                N,
                work("?gesvd", M, N),
                new Pointer(),
                info));

        checkSingularValues(tall, u, s, p.download(vt, N, N).adjoint(), N);
    }

    @ParameterizedTest
    @Tag(Conformance.CORRECTED)
    @ValueSource(ints = {0, 1})
    void singularValuesOfAWideMatrixByJacobi(int economy) {
        gesvdjInfo settings = jacobiSettings();
        Pointer s = p.real().room(N, 1);
        Pointer u = p.room(N, N);
        Pointer v = p.room(M, M);
        List<Object> operands = List.of(VECTORS, economy, N, M, p.upload(tall.adjoint()), N, s, u, N, v, M);

        dense(
                "?gesvdj",
                operands,
                work(size -> dense("?gesvdj_bufferSize", operands, size, settings)),
                Ints.room(1),
                settings);

        checkSingularValues(tall.adjoint(), u, s, p.download(v, M, N), N);
        checkReport("Xgesvdj", settings);
    }

    @ParameterizedTest
    @ValueSource(strings = {"gesvdjBatched", "gesvdaStridedBatched"})
    @Tag(Conformance.CORRECTED)
    void singularValuesOfABatch(String routine) {
        boolean jacobi = routine.contains("dj");
        Pointer a = p.upload(p.random(M, N, 5).beside(tall));
        Pointer s = p.real().room(N, 2);
        Pointer u = p.room(M * M, 2);
        Pointer v = p.room(N * N, 2);
        List<Object> operands = jacobi
                ? List.of(VECTORS, M, N, a, M, s, u, M, v, N)
                : List.of(VECTORS, N, M, N, a, M, M * N, s, N, u, M, M * M, v, N, N * N);
        List<Object> settings = jacobi ? List.of(jacobiSettings()) : List.of();

        dense(
                "?" + routine,
                operands,
                work(size -> dense("?" + routine + "_bufferSize", operands, size, settings, 2)),
                Ints.room(2),
                jacobi ? settings : Pointer.to(new double[2]),
                2);

        checkSingularValues(
                tall,
                u.withByteOffset((long) M * M * p.bytes()),
                s.withByteOffset((long) N * p.real().bytes()),
                p.download(v.withByteOffset((long) N * N * p.bytes()), N, N),
                N);
    }

    private gesvdjInfo jacobiSettings() {
        gesvdjInfo settings = owned(
                new gesvdjInfo(), JCusolverDn::cusolverDnCreateGesvdjInfo, JCusolverDn::cusolverDnDestroyGesvdjInfo);
        cusolverDnXgesvdjSetTolerance(settings, 1e-14);
        cusolverDnXgesvdjSetMaxSweeps(settings, 40);
        cusolverDnXgesvdjSetSortEig(settings, 1);
        return settings;
    }

    private void checkReport(String method, Object settings) {
        int sweeps = countOf(count -> dense(method + "GetSweeps", settings, count));
        assertTrue(sweeps >= 0 && sweeps <= 40);
        assertEquals(
                0,
                filled(new double[] {9}, residual -> dense(method + "GetResidual", settings, Pointer.to(residual)))[0],
                1e-4);
    }

    private Matrix metric(String routine) {
        return routine.startsWith("g") ? p.definite(N, 5).scaled(0.125) : Matrix.identity(N);
    }

    private List<Object> second(String routine) {
        return routine.startsWith("g") ? List.of(p.upload(metric(routine)), N) : List.of();
    }

    private static List<Object> form(String routine) {
        return routine.startsWith("g") ? List.of(CUSOLVER_EIG_TYPE_1) : List.of();
    }
}
