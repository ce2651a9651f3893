package io.github.jcudacompat.siblings.conformance;

import static jcuda.jcusolver.JCusolverDn.cusolverDnSetAdvOptions;
import static jcuda.jcusolver.cusolverAlgMode.CUSOLVER_ALG_0;
import static jcuda.jcusolver.cusolverAlgMode.CUSOLVER_ALG_1;
import static jcuda.jcusolver.cusolverDnFunction.CUSOLVERDN_GETRF;
import static jcuda.jcusolver.cusolverEigRange.CUSOLVER_EIG_RANGE_V;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcusolver.JCusolverDn;
import jcuda.jcusolver.cusolverDnParams;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** cuSOLVER's routines with 64-bit sizes: those with an X, and their forerunners that CUDA 13 has dropped. */
@Tag(Conformance.CORRECTED)
@ParameterizedClass
@CsvSource({"S, true", "D, true", "C, true", "Z, true", "S, false", "D, false", "C, false", "Z, false"})
class WideSolverConformanceTest extends WithDenseSolver {
    private final boolean dropped;
    private cusolverDnParams settings;

    WideSolverConformanceTest(Precision precision, boolean dropped) {
        super(precision);
        this.dropped = dropped;
    }

    @BeforeEach
    void createSettings() {
        settings = owned(
                new cusolverDnParams(), JCusolverDn::cusolverDnCreateParams, JCusolverDn::cusolverDnDestroyParams);
    }

    @Test
    void cholesky() {
        Matrix a = p.definite(N, 3);
        Matrix b = p.random(N, 2, 4);
        Pointer factor = p.upload(a);
        Pointer x = p.upload(b);

        wide("potrf", settings, UPPER, N, p.type, factor, N, p.type);
        succeeds(info -> dense(named("potrs"), settings, UPPER, N, 2, p.type, factor, N, p.type, x, N, info));
        Matrix u = p.download(factor, N, N).upper();
        withWorkspaces("Xtrtri", List.of(UPPER, 0, N, p.type, factor, N), null, List.of());

        p.check(a, u.adjoint().times(u));
        p.check(b, a.times(p.download(x, N, 2)));
        p.check(Matrix.identity(N), u.times(p.download(factor, N, N).upper()));
    }

    @ParameterizedTest
    @ValueSource(ints = {CUSOLVER_ALG_0, CUSOLVER_ALG_1})
    void lu(int algorithm) {
        Matrix a = p.random(N, N, 3);
        Matrix b = p.random(N, 2, 4);
        Pointer factors = p.upload(a);
        Pointer x = p.upload(b);
        long[] pivots = new long[N];
        List<Object> start = List.of(settings, N, N, p.type, factors, N);
        cusolverDnSetAdvOptions(settings, CUSOLVERDN_GETRF, algorithm);

        withWorkspaces(named("getrf"), List.of(start, pivots, p.type), List.of(start, p.type), List.of());
        succeeds(info -> dense(named("getrs"), settings, 0, N, 2, p.type, factors, N, pivots, p.type, x, N, info));

        Matrix lu = p.download(factors, N, N);
        p.check(
                swapped(a, Arrays.stream(pivots).mapToInt(Math::toIntExact).toArray()),
                lu.unitLower().times(lu.upper()));
        p.check(b, a.times(p.download(x, N, 2)));
    }

    @Test
    void qr() {
        Matrix a = p.random(M, N, 3);
        Pointer factors = p.upload(a);
        Pointer tau = p.room(N, 1);

        wide("geqrf", settings, M, N, p.type, factors, M, p.type, tau, p.type);
        Matrix r = p.download(factors, M, N).upper().part(0, 0, N, N);
        run("?{or,un}gqr", M, N, N, factors, M, tau);

        p.check(a, p.download(factors, M, N).times(r));
    }

    @Test
    void eigenpairs() {
        Matrix a = p.definite(N, 3);
        Pointer vectors = p.upload(a);
        Pointer some = p.upload(a);
        Pointer w = p.real().room(N, 1);
        Pointer chosen = p.real().room(N, 1);
        long[] found = new long[1];

        wide("syevd", settings, VECTORS, LOWER, N, p.type, vectors, N, p.real().type, w, p.type);
        Matrix values = p.real().download(w, N, 1);
        List<Pointer> bounds = Stream.of((values.re[2] + values.re[3]) / 2, 1000.0)
                .map(bound -> p.real().host(Matrix.column(bound)))
                .toList();
        wide(
                "syevdx",
                settings,
                VECTORS,
                CUSOLVER_EIG_RANGE_V,
                LOWER,
                N,
                p.type,
                some,
                N,
                bounds,
                0,
                0,
                found,
                p.real().type,
                chosen,
                p.type);

        checkEigenpairs(a, Matrix.identity(N), vectors, w, N);
        checkEigenpairs(a, Matrix.identity(N), some, chosen, 2);
        assertEquals(2, found[0]);
    }

    @Test
    void singularValues() {
        Matrix a = p.random(M, N, 3);
        Matrix ofRankTwo = p.random(M, 2, 4).times(p.random(2, N, 5));
        Pointer s = p.real().room(N, 1);
        Pointer u = p.room(M, N);
        Pointer v = p.room(N, N);
        List<Object> results = List.of(p.real().type, s, p.type, u, M, p.type, v, N, p.type);

        wide("gesvd", settings, 'S', 'S', M, N, p.type, p.upload(a), M, results);
        checkSingularValues(a, u, s, p.download(v, N, N).adjoint(), N);

        withWorkspaces(
                "Xgesvdp",
                List.of(settings, VECTORS, 1, M, N, p.type, p.upload(a.scaled(2)), M, results),
                null,
                List.of(Pointer.to(new double[1])));
        checkSingularValues(a.scaled(2), u, s, p.download(v, N, N), N);

        withWorkspaces(
                "Xgesvdr",
                List.of(settings, 'S', 'S', M, N, 2, 2, 2, p.type, p.upload(ofRankTwo), M, results),
                null,
                List.of());
        // The random projections cost about two digits.
        Matrix rebuilt = p.download(u, M, 2)
                .times(p.real().download(s, 2, 1).asDiagonal())
                .times(p.download(v, N, 2).adjoint());
        p.check(ofRankTwo.scaled(0.01), rebuilt.scaled(0.01));
    }

    private String named(String routine) {
        return dropped ? Character.toUpperCase(routine.charAt(0)) + routine.substring(1) : "X" + routine;
    }

    private void wide(String routine, Object... operands) {
        withWorkspaces(named(routine), List.of(operands), null, List.of());
    }

    /** @param query the arguments of the size query, if they are not the routine's own */
    private void withWorkspaces(String routine, List<Object> operands, List<Object> query, List<Object> last) {
        long[] onDevice = new long[1];
        long[] onHost = new long[1];
        boolean both = routine.startsWith("X");
        dense(routine + "_bufferSize", query == null ? operands : query, onDevice, both ? onHost : List.of());
        List<Object> host = both ? List.of(Pointer.to(new byte[(int) onHost[0]]), onHost[0]) : List.of();

        succeeds(info -> dense(routine, operands, DeviceMemory.zeroed(onDevice[0]), onDevice[0], host, info, last));
    }
}
