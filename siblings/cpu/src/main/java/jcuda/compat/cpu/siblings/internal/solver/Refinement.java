package jcuda.compat.cpu.siblings.internal.solver;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.cpu.siblings.internal.call.Call;

/** The solvers of mixed precision. They solve in the data's own precision, which needs no refinement. */
final class Refinement {
    private Refinement() {}

    @Implements("cusolverDn{SS,SH,SB,SX,DD,DS,DH,DB,DX,CC,CE,CK,CY,ZZ,ZC,ZK,ZE,ZY}gesv")
    static void solve(
            Call call,
            int n,
            int nrhs,
            long a,
            int lda,
            long pivots,
            long b,
            int ldb,
            long x,
            int ldx,
            long work,
            long workBytes,
            long iterations,
            long info) {
        solve(
                Lapack.of(call),
                n,
                nrhs,
                a,
                lda,
                call.device("dipiv", pivots, n, Integer.BYTES),
                b,
                ldb,
                x,
                ldx,
                iterations,
                info);
    }

    @Implements("cusolverDnIRSXgesv")
    static void solve(
            Call call,
            long settings,
            long report,
            int n,
            int nrhs,
            long a,
            int lda,
            long b,
            int ldb,
            long x,
            int ldx,
            long work,
            long workBytes,
            long iterations,
            long info) {
        solve(
                new Lapack(call, SolverSettings.precisionOf(settings)),
                n,
                nrhs,
                a,
                lda,
                call.scratch(Call.size("n", n), Integer.BYTES),
                b,
                ldb,
                x,
                ldx,
                iterations,
                info);
    }

    @Implements("cusolverDn{SS,SH,SB,SX,DD,DS,DH,DB,DX,CC,CE,CK,CY,ZZ,ZC,ZK,ZE,ZY}gels")
    static void fit(
            Call call,
            int m,
            int n,
            int nrhs,
            long a,
            int lda,
            long b,
            int ldb,
            long x,
            int ldx,
            long work,
            long workBytes,
            long iterations,
            long info) {
        fit(Lapack.of(call), m, n, nrhs, a, lda, b, ldb, x, ldx, iterations, info);
    }

    @Implements("cusolverDnIRSXgels")
    static void fit(
            Call call,
            long settings,
            long report,
            int m,
            int n,
            int nrhs,
            long a,
            int lda,
            long b,
            int ldb,
            long x,
            int ldx,
            long work,
            long workBytes,
            long iterations,
            long info) {
        fit(
                new Lapack(call, SolverSettings.precisionOf(settings)),
                m,
                n,
                nrhs,
                a,
                lda,
                b,
                ldb,
                x,
                ldx,
                iterations,
                info);
    }

    private static void solve(
            Lapack lapack,
            int n,
            int nrhs,
            long a,
            int lda,
            long pivots,
            long b,
            int ldb,
            long x,
            int ldx,
            long iterations,
            long info) {
        Storage matrix = lapack.copy(lapack.matrix("A", a, n, n, lda), n, n);
        Storage sides = lapack.copy(lapack.matrix("B", b, n, nrhs, ldb), n, nrhs);
        Storage solution = lapack.matrix("X", x, n, nrhs, ldx);
        lapack.report(info, () -> lapack.run("gesv", n, nrhs, matrix, Storage.plain(pivots), sides));
        lapack.copy(sides, n, nrhs, solution);
        Host.putInt(iterations, 0);
    }

    private static void fit(
            Lapack lapack,
            int m,
            int n,
            int nrhs,
            long a,
            int lda,
            long b,
            int ldb,
            long x,
            int ldx,
            long iterations,
            long info) {
        StatusException.require(m >= n, "as on a GPU, m must be at least n");
        Storage matrix = lapack.copy(lapack.matrix("A", a, m, n, lda), m, n);
        Storage sides = lapack.copy(lapack.matrix("B", b, m, nrhs, ldb), m, nrhs);
        Storage solution = lapack.matrix("X", x, n, nrhs, ldx);
        lapack.report(info, () -> lapack.run("gels", 'N', m, n, nrhs, matrix, sides, Lapack.Workspace.WORK));
        lapack.copy(sides, n, nrhs, solution);
        Host.putInt(iterations, 0);
    }
}
