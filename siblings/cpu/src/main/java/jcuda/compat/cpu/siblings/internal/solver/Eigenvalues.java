package jcuda.compat.cpu.siblings.internal.solver;

import static jcuda.jcusolver.cusolverEigRange.CUSOLVER_EIG_RANGE_ALL;
import static jcuda.jcusolver.cusolverEigRange.CUSOLVER_EIG_RANGE_I;
import static jcuda.jcusolver.cusolverEigRange.CUSOLVER_EIG_RANGE_V;
import static jcuda.jcusolver.cusolverEigType.CUSOLVER_EIG_TYPE_1;
import static jcuda.jcusolver.cusolverEigType.CUSOLVER_EIG_TYPE_3;

import java.util.function.LongToDoubleFunction;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;
import org.jspecify.annotations.Nullable;

/** The symmetric and Hermitian eigenproblems. Divide and conquer serves for Jacobi's method and for ranges too. */
final class Eigenvalues {
    /**
     * A problem, as far as all routines agree.
     *
     * @param form the {@code cusolverEigType} of a generalised one, or null
     */
    private record Problem(
            Lapack lapack, @Nullable Integer form, int jobz, int uplo, long n, long a, long lda, long b, long ldb) {
        void solve(long w, long info) {
            lapack.report(info, () -> solve(lapack.real().vector("W", w, n)));
        }

        int solve(Storage values) {
            char job = Lapack.wantsVectors(jobz) ? 'V' : 'N';
            Storage matrix = lapack.matrix("A", a, n, n, lda);
            return form == null
                    ? lapack.run(
                            lapack.either("syevd", "heevd"),
                            job,
                            Lapack.triangle(uplo),
                            n,
                            matrix,
                            values,
                            Lapack.Workspace.WORK,
                            Lapack.Workspace.REAL_WORK,
                            Lapack.Workspace.INT_WORK)
                    : lapack.run(
                            lapack.either("sygvd", "hegvd"),
                            StatusException.requireWithin("itype", form, CUSOLVER_EIG_TYPE_1, CUSOLVER_EIG_TYPE_3),
                            job,
                            Lapack.triangle(uplo),
                            n,
                            matrix,
                            lapack.matrix("B", b, n, n, ldb),
                            values,
                            Lapack.Workspace.WORK,
                            Lapack.Workspace.REAL_WORK,
                            Lapack.Workspace.INT_WORK);
        }

        /** Moves the chosen values and vectors to the front, and gives their number. */
        void solveRange(int range, double low, double high, long first, long last, long found, long w, long info) {
            StatusException.requireWithin("range", range, CUSOLVER_EIG_RANGE_ALL, CUSOLVER_EIG_RANGE_V);
            StatusException.require(range != CUSOLVER_EIG_RANGE_V || low < high, "vl is not below vu");
            StatusException.require(
                    range != CUSOLVER_EIG_RANGE_I || n == 0 || (1 <= first && first <= last && last <= n),
                    "il and iu are not in order from 1 to n");
            Host.checked("meig", found, Integer.BYTES);
            solve(w, info);
            Element real = lapack.type().real();
            long storage = lapack.real().vector("W", w, n).address();
            Values all = real.read(storage, (int) n);
            int[] chosen = IntStream.range(0, all.size())
                    .filter(i -> range == CUSOLVER_EIG_RANGE_V
                            ? all.re(i) > low && all.re(i) <= high
                            : range == CUSOLVER_EIG_RANGE_ALL || (i + 1 >= first && i < last))
                    .toArray();
            real.write(storage, all.at(chosen), 0, chosen.length);
            if (chosen.length > 0 && Lapack.wantsVectors(jobz)) {
                Storage vectors = lapack.matrix("A", a, n, n, lda);
                lapack.copy(
                        lapack.copy(lapack.from(vectors, 0, chosen[0]), n, chosen.length), n, chosen.length, vectors);
            }
            Host.putInt(found, chosen.length);
        }
    }

    private Eigenvalues() {}

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}evd")
    static void all(Call call, int jobz, int uplo, int n, long a, int lda, long w, long work, int lwork, long info) {
        new Problem(Lapack.of(call), null, jobz, uplo, n, a, lda, 0, 0).solve(w, info);
    }

    @Implements("cusolverDnXsyevd")
    static void all(
            Call call,
            long settings,
            int jobz,
            int uplo,
            long n,
            int type,
            long a,
            long lda,
            int typeW,
            long w,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        new Problem(Lapack.of(call, type), null, jobz, uplo, n, a, lda, 0, 0).solve(w, info);
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}evj")
    static void jacobi(
            Call call,
            int jobz,
            int uplo,
            int n,
            long a,
            int lda,
            long w,
            long work,
            int lwork,
            long info,
            long settings) {
        all(call, jobz, uplo, n, a, lda, w, work, lwork, info);
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}evjBatched")
    static void jacobiBatched(
            Call call,
            int jobz,
            int uplo,
            int n,
            long a,
            int lda,
            long w,
            long work,
            int lwork,
            long infos,
            long settings,
            int count) {
        Element type = call.element();
        call.device("info", infos, count, Integer.BYTES);
        for (long i = 0; i < count; i++) {
            all(
                    call,
                    jobz,
                    uplo,
                    n,
                    a + i * lda * n * type.bytes(),
                    lda,
                    w + i * n * type.real().bytes(),
                    work,
                    lwork,
                    infos + i * Integer.BYTES);
        }
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}evdx")
    static void range(
            Call call,
            int jobz,
            int range,
            int uplo,
            int n,
            long a,
            int lda,
            double low,
            double high,
            int first,
            int last,
            long found,
            long w,
            long work,
            int lwork,
            long info) {
        new Problem(Lapack.of(call), null, jobz, uplo, n, a, lda, 0, 0)
                .solveRange(range, low, high, first, last, found, w, info);
    }

    @Implements("cusolverDnXsyevdx")
    static void range(
            Call call,
            long settings,
            int jobz,
            int range,
            int uplo,
            long n,
            int type,
            long a,
            long lda,
            long low,
            long high,
            long first,
            long last,
            long found,
            int typeW,
            long w,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        Element real = Element.ofLapack(type).real();
        LongToDoubleFunction bound = address -> range == CUSOLVER_EIG_RANGE_V
                ? real.read(Host.checked("vl or vu", address, real.bytes()), 1).re(0)
                : 0;
        new Problem(Lapack.of(call, type), null, jobz, uplo, n, a, lda, 0, 0)
                .solveRange(range, bound.applyAsDouble(low), bound.applyAsDouble(high), first, last, found, w, info);
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}gvd")
    static void generalised(
            Call call,
            int form,
            int jobz,
            int uplo,
            int n,
            long a,
            int lda,
            long b,
            int ldb,
            long w,
            long work,
            int lwork,
            long info) {
        new Problem(Lapack.of(call), form, jobz, uplo, n, a, lda, b, ldb).solve(w, info);
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}gvj")
    static void generalisedJacobi(
            Call call,
            int form,
            int jobz,
            int uplo,
            int n,
            long a,
            int lda,
            long b,
            int ldb,
            long w,
            long work,
            int lwork,
            long info,
            long settings) {
        generalised(call, form, jobz, uplo, n, a, lda, b, ldb, w, work, lwork, info);
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}gvdx")
    static void generalisedRange(
            Call call,
            int form,
            int jobz,
            int range,
            int uplo,
            int n,
            long a,
            int lda,
            long b,
            int ldb,
            double low,
            double high,
            int first,
            int last,
            long found,
            long w,
            long work,
            int lwork,
            long info) {
        new Problem(Lapack.of(call), form, jobz, uplo, n, a, lda, b, ldb)
                .solveRange(range, low, high, first, last, found, w, info);
    }
}
