package jcuda.compat.cpu.siblings.internal.solver;

import java.util.Optional;
import java.util.function.LongUnaryOperator;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Values;

/** The singular value decompositions. LAPACK's exact one serves for the iterative and the approximate ones too. */
final class SingularValues {
    /**
     * Where a routine that gives V, and not its conjugate transpose, wants the vectors of one side.
     *
     * @param count 0 if it wants none
     */
    private record Vectors(long address, long leading, long count) {}

    private SingularValues() {}

    @Implements("cusolverDn{S,D,C,Z}gesvd")
    static void gesvd(
            Call call,
            int jobU,
            int jobVt,
            int m,
            int n,
            long a,
            int lda,
            long s,
            long u,
            int ldu,
            long vt,
            int ldvt,
            long work,
            int lwork,
            long rwork,
            long info) {
        gesvd(
                call,
                0,
                jobU,
                jobVt,
                m,
                n,
                call.element().dataType(),
                a,
                lda,
                0,
                s,
                0,
                u,
                ldu,
                0,
                vt,
                ldvt,
                0,
                0,
                0,
                0,
                0,
                info);
    }

    @Implements("cusolverDnXgesvd")
    static void gesvd(
            Call call,
            long settings,
            int jobU,
            int jobVt,
            long m,
            long n,
            int type,
            long a,
            long lda,
            int typeS,
            long s,
            int typeU,
            long u,
            long ldu,
            int typeVt,
            long vt,
            long ldvt,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        Lapack lapack = Lapack.of(call, type);
        StatusException.require(
                "ASON".indexOf(jobU) >= 0 && "ASON".indexOf(jobVt) >= 0 && (jobU != 'O' || jobVt != 'O'),
                "a job is not A, S, O or N, or both are O");
        StatusException.require(m >= n, "as on a GPU, m must be at least n");
        Storage matrix = lapack.matrix("A", a, m, n, lda);
        Storage left = jobU == 'A' || jobU == 'S'
                ? lapack.matrix("U", u, m, jobU == 'A' ? m : n, ldu)
                : lapack.temporary(1, 1);
        Storage right = jobVt == 'A' || jobVt == 'S' ? lapack.matrix("VT", vt, n, n, ldvt) : lapack.temporary(1, 1);
        lapack.report(
                info,
                () -> run(
                        lapack,
                        (char) jobU,
                        (char) jobVt,
                        m,
                        n,
                        matrix,
                        lapack.real().vector("S", s, n),
                        left,
                        right));
    }

    @Implements("cusolverDn{S,D,C,Z}gesvdj")
    static void jacobi(
            Call call,
            int jobz,
            int economy,
            int m,
            int n,
            long a,
            int lda,
            long s,
            long u,
            int ldu,
            long v,
            int ldv,
            long work,
            int lwork,
            long info,
            long settings) {
        polar(
                call,
                0,
                jobz,
                economy,
                m,
                n,
                call.element().dataType(),
                a,
                lda,
                0,
                s,
                0,
                u,
                ldu,
                0,
                v,
                ldv,
                0,
                0,
                0,
                0,
                0,
                info,
                0);
    }

    @Implements("cusolverDn{S,D,C,Z}gesvdjBatched")
    static void jacobiBatched(
            Call call,
            int jobz,
            int m,
            int n,
            long a,
            int lda,
            long s,
            long u,
            int ldu,
            long v,
            int ldv,
            long work,
            int lwork,
            long infos,
            long settings,
            int count) {
        long bytes = call.element().bytes();
        call.device("info", infos, count, Integer.BYTES);
        for (long i = 0; i < count; i++) {
            jacobi(
                    call,
                    jobz,
                    0,
                    m,
                    n,
                    a + i * lda * n * bytes,
                    lda,
                    s + i * Math.min(m, n) * call.element().real().bytes(),
                    u + i * ldu * m * bytes,
                    ldu,
                    v + i * ldv * n * bytes,
                    ldv,
                    work,
                    lwork,
                    infos + i * Integer.BYTES,
                    settings);
        }
    }

    @Implements("cusolverDnXgesvdp")
    static void polar(
            Call call,
            long settings,
            int jobz,
            int economy,
            long m,
            long n,
            int type,
            long a,
            long lda,
            int typeS,
            long s,
            int typeU,
            long u,
            long ldu,
            int typeV,
            long v,
            long ldv,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info,
            long perturbation) {
        long count = Math.min(m, n);
        LongUnaryOperator wanted = all -> !Lapack.wantsVectors(jobz) ? 0 : economy != 0 ? count : all;
        decompose(
                Lapack.of(call, type),
                m,
                n,
                a,
                lda,
                count,
                s,
                new Vectors(u, ldu, wanted.applyAsLong(m)),
                new Vectors(v, ldv, wanted.applyAsLong(n)),
                info);
        Host.putLongIfWanted(perturbation, 0);
    }

    @Implements("cusolverDnXgesvdr")
    static void randomized(
            Call call,
            long settings,
            int jobU,
            int jobV,
            long m,
            long n,
            long k,
            long oversampling,
            long iterations,
            int type,
            long a,
            long lda,
            int typeS,
            long s,
            int typeU,
            long u,
            long ldu,
            int typeV,
            long v,
            long ldv,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        decompose(
                Lapack.of(call, type),
                m,
                n,
                a,
                lda,
                k,
                s,
                new Vectors(u, ldu, jobU == 'S' ? k : 0),
                new Vectors(v, ldv, jobV == 'S' ? k : 0),
                info);
    }

    @Implements("cusolverDn{S,D,C,Z}gesvdaStridedBatched")
    static void approximate(
            Call call,
            int jobz,
            int rank,
            int m,
            int n,
            long a,
            int lda,
            long strideA,
            long s,
            long strideS,
            long u,
            int ldu,
            long strideU,
            long v,
            int ldv,
            long strideV,
            long work,
            int lwork,
            long infos,
            long residuals,
            int count) {
        Lapack lapack = Lapack.of(call);
        long bytes = call.element().bytes();
        long wanted = Lapack.wantsVectors(jobz) ? rank : 0;
        call.device("info", infos, count, Integer.BYTES);
        for (long i = 0; i < count; i++) {
            Values all = decompose(
                    lapack,
                    m,
                    n,
                    a + i * strideA * bytes,
                    lda,
                    rank,
                    s + i * strideS * call.element().real().bytes(),
                    new Vectors(u + i * strideU * bytes, ldu, wanted),
                    new Vectors(v + i * strideV * bytes, ldv, wanted),
                    infos + i * Integer.BYTES);
            double residual = Math.sqrt(IntStream.range(rank, all.size())
                    .mapToDouble(k -> all.re(k) * all.re(k))
                    .sum());
            Host.putLongIfWanted(
                    residuals == 0 ? 0 : residuals + i * Double.BYTES, Double.doubleToRawLongBits(residual));
        }
    }

    /** Gives the largest values and the vectors that are wanted, leaves A alone, and returns all values. */
    private static Values decompose(
            Lapack lapack, long m, long n, long a, long lda, long kept, long s, Vectors u, Vectors v, long info) {
        Storage matrix = lapack.matrix("A", a, m, n, lda);
        long count = Math.min(m, n);
        StatusException.require(kept >= 0 && kept <= count, "the rank is more than the matrix can have");
        Storage values = lapack.real().vector("S", s, kept);
        Storage targetU = u.count() == 0 ? matrix : lapack.matrix("U", u.address(), m, u.count(), u.leading());
        Storage targetV = v.count() == 0 ? matrix : lapack.matrix("V", v.address(), n, v.count(), v.leading());
        Storage left = lapack.temporary(m, Math.max(u.count(), count));
        long rowsOfRight = Math.max(v.count(), count);
        Storage right = lapack.temporary(rowsOfRight, n);
        Storage all = lapack.real().temporary(count);
        lapack.report(
                info,
                () -> run(lapack, job(u, count), job(v, count), m, n, lapack.copy(matrix, m, n), all, left, right));

        Values found = lapack.type().real().read(all.address(), (int) count);
        lapack.type().real().write(values.address(), found, 0, (int) kept);
        lapack.copy(left, m, u.count(), targetU);
        Values transposed = lapack.type()
                .read(right.address(), v.count() == 0 || count == 0 ? 0 : Call.size("the size of V", rowsOfRight * n))
                .conjugate();
        for (int j = 0; j < v.count() && count > 0; j++) {
            int row = j;
            Values column = transposed.at(IntStream.range(0, (int) n)
                    .map(i -> (int) (row + i * rowsOfRight))
                    .toArray());
            lapack.type().write(lapack.from(targetV, 0, j).address(), column, 0, (int) n);
        }
        return found;
    }

    private static char job(Vectors vectors, long count) {
        return vectors.count() == 0 ? 'N' : vectors.count() > count ? 'A' : 'S';
    }

    private static int run(
            Lapack lapack, char jobU, char jobVt, long m, long n, Storage a, Storage s, Storage u, Storage vt) {
        Optional<Storage> realWork =
                lapack.type().isComplex() ? Optional.of(lapack.real().temporary(5 * Math.min(m, n))) : Optional.empty();
        return lapack.run("gesvd", jobU, jobVt, m, n, a, s, u, vt, Lapack.Workspace.WORK, realWork);
    }
}
