package jcuda.compat.cpu.siblings.internal.solver;

import java.util.Arrays;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.internal.arguments.ArrayArguments;

/** Cholesky's, the LU and the symmetric indefinite factorisation, with their solves and inverses. */
final class Factorizations {
    private Factorizations() {}

    @Implements("cusolverDn{S,D,C,Z}potrf")
    static void potrf(Call call, int uplo, int n, long a, int lda, long work, int lwork, long info) {
        onTriangle(Lapack.of(call), "potrf", uplo, n, a, lda, info);
    }

    @Implements("cusolverDnXpotrf")
    static void potrf(
            Call call,
            long settings,
            int uplo,
            long n,
            int type,
            long a,
            long lda,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        onTriangle(Lapack.of(call, type), "potrf", uplo, n, a, lda, info);
    }

    @Implements("cusolverDn{S,D,C,Z}potri")
    static void potri(Call call, int uplo, int n, long a, int lda, long work, int lwork, long info) {
        onTriangle(Lapack.of(call), "potri", uplo, n, a, lda, info);
    }

    @Implements("cusolverDn{S,D,C,Z}lauum")
    static void lauum(Call call, int uplo, int n, long a, int lda, long work, int lwork, long info) {
        onTriangle(Lapack.of(call), "lauum", uplo, n, a, lda, info);
    }

    @Implements("cusolverDn{S,D,C,Z}potrfBatched")
    static void potrfBatched(Call call, int uplo, int n, long table, int lda, long infos, int count) {
        long[] matrices = addresses(call, table, count);
        for (int i = 0; i < count; i++) {
            onTriangle(Lapack.of(call), "potrf", uplo, n, matrices[i], lda, infos + (long) i * Integer.BYTES);
        }
    }

    @Implements("cusolverDn{S,D,C,Z}potrs")
    static void potrs(Call call, int uplo, int n, int nrhs, long a, int lda, long b, int ldb, long info) {
        potrs(call, 0, uplo, n, nrhs, call.element().dataType(), a, lda, 0, b, ldb, info);
    }

    @Implements("cusolverDnXpotrs")
    static void potrs(
            Call call,
            long settings,
            int uplo,
            long n,
            long nrhs,
            int type,
            long a,
            long lda,
            int typeB,
            long b,
            long ldb,
            long info) {
        Lapack lapack = Lapack.of(call, type);
        lapack.report(
                info,
                () -> lapack.run(
                        "potrs",
                        Lapack.triangle(uplo),
                        n,
                        nrhs,
                        lapack.matrix("A", a, n, n, lda),
                        lapack.matrix("B", b, n, nrhs, ldb)));
    }

    @Implements("cusolverDn{S,D,C,Z}potrsBatched")
    static void potrsBatched(
            Call call, int uplo, int n, int nrhs, long tableA, int lda, long tableB, int ldb, long info, int count) {
        long[] factors = addresses(call, tableA, count);
        long[] sides = addresses(call, tableB, count);
        for (int i = 0; i < count; i++) {
            potrs(call, uplo, n, nrhs, factors[i], lda, sides[i], ldb, info);
        }
    }

    @Implements("cusolverDnXtrtri")
    static void trtri(
            Call call,
            int uplo,
            int diag,
            long n,
            int type,
            long a,
            long lda,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        Lapack lapack = Lapack.of(call, type);
        char diagonal = "NU".charAt(StatusException.requireWithin("diag", diag, 0, 1));
        lapack.report(
                info, () -> lapack.run("trtri", Lapack.triangle(uplo), diagonal, n, lapack.matrix("A", a, n, n, lda)));
    }

    @Implements("cusolverDn{S,D,C,Z}getrf")
    static void getrf(Call call, int m, int n, long a, int lda, long work, long pivots, long info) {
        getrf(Lapack.of(call), m, n, a, lda, pivots, Integer.BYTES, info);
    }

    @Implements("cusolverDnXgetrf")
    static void getrf(
            Call call,
            long settings,
            long m,
            long n,
            int type,
            long a,
            long lda,
            long pivots,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        getrf(Lapack.of(call, type), m, n, a, lda, pivots, Long.BYTES, info);
    }

    @Implements("cusolverDn{S,D,C,Z}getrs")
    static void getrs(Call call, int trans, int n, int nrhs, long a, int lda, long pivots, long b, int ldb, long info) {
        getrs(Lapack.of(call), trans, n, nrhs, a, lda, pivots, Integer.BYTES, b, ldb, info);
    }

    @Implements("cusolverDnXgetrs")
    static void getrs(
            Call call,
            long settings,
            int trans,
            long n,
            long nrhs,
            int type,
            long a,
            long lda,
            long pivots,
            int typeB,
            long b,
            long ldb,
            long info) {
        getrs(Lapack.of(call, type), trans, n, nrhs, a, lda, pivots, Long.BYTES, b, ldb, info);
    }

    @Implements("cusolverDn{S,D,C,Z}laswp")
    static void laswp(Call call, int n, long a, int lda, int first, int last, long pivots, int increment) {
        Lapack lapack = Lapack.of(call);
        StatusException.require(first >= 1 && increment != 0, "k1 must be positive, and incx not 0");
        long step = Math.abs((long) increment);
        int[] all = call.ints("the pivots", pivots, last < first ? 0 : first + (last - (long) first) * step);
        int[] rows = IntStream.rangeClosed(first, last)
                .map(k -> all[(int) (first - 1 + (k - first) * step)])
                .toArray();
        Storage matrix =
                lapack.matrix("A", a, Math.max(Arrays.stream(rows).max().orElse(0), Math.max(last, 0)), n, lda);
        // LAPACK finds the first of them at k1.
        int[] placed = IntStream.concat(
                        IntStream.generate(() -> 1).limit(rows.length == 0 ? 0 : first - 1), Arrays.stream(rows))
                .toArray();
        if (rows.length > 0) {
            lapack.blas("laswp", n, matrix, first, last, lapack.pivots(placed, lda, false), Integer.signum(increment));
        }
    }

    @Implements("cusolverDn{S,D,C,Z}sytrf")
    static void sytrf(Call call, int uplo, int n, long a, int lda, long pivots, long work, int lwork, long info) {
        Lapack lapack = Lapack.of(call);
        Storage matrix = lapack.matrix("A", a, n, n, lda);
        Storage found = Storage.plain(call.device("ipiv", pivots, n, Integer.BYTES));
        lapack.report(info, () -> lapack.run("sytrf", Lapack.triangle(uplo), n, matrix, found, Lapack.Workspace.WORK));
    }

    @Implements("cusolverDnXsytrs")
    static void sytrs(
            Call call,
            int uplo,
            long n,
            long nrhs,
            int type,
            long a,
            long lda,
            long pivots,
            int typeB,
            long b,
            long ldb,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        Lapack lapack = Lapack.of(call, type);
        Storage matrix = lapack.matrix("A", a, n, n, lda);
        Storage given = symmetricPivots(lapack, pivots, n, Long.BYTES);
        lapack.report(
                info,
                () -> lapack.run(
                        "sytrs", Lapack.triangle(uplo), n, nrhs, matrix, given, lapack.matrix("B", b, n, nrhs, ldb)));
    }

    @Implements("cusolverDn{S,D,C,Z}sytri")
    static void sytri(Call call, int uplo, int n, long a, int lda, long pivots, long work, int lwork, long info) {
        Lapack lapack = Lapack.of(call);
        Storage matrix = lapack.matrix("A", a, n, n, lda);
        Storage given = symmetricPivots(lapack, pivots, n, Integer.BYTES);
        lapack.report(
                info, () -> lapack.run("sytri", Lapack.triangle(uplo), n, matrix, given, lapack.temporary(2L * n)));
    }

    /** A negative pivot marks a block of two, and LAPACK goes on to its partner without a look. */
    private static Storage symmetricPivots(Lapack lapack, long address, long n, int bytes) {
        int[] pivots = lapack.call().indices("ipiv", address, n, bytes, 0);
        for (int i = 0; i < n; i += pivots[i] < 0 ? 2 : 1) {
            StatusException.require(
                    pivots[i] >= 0 || (i + 1 < n && pivots[i + 1] < 0), "a negative pivot has no partner");
        }
        return lapack.pivots(pivots, n, true);
    }

    private static void onTriangle(Lapack lapack, String routine, int uplo, long n, long a, long lda, long info) {
        lapack.report(info, () -> lapack.run(routine, Lapack.triangle(uplo), n, lapack.matrix("A", a, n, n, lda)));
    }

    private static void getrf(Lapack lapack, long m, long n, long a, long lda, long pivots, int pivotBytes, long info) {
        Storage matrix = lapack.matrix("A", a, m, n, lda);
        int count = (int) Math.min(m, n);
        if (pivots == 0) {
            lapack.report(info, () -> eliminate(lapack, matrix, m, n));
            return;
        }
        lapack.call().device("the pivots", pivots, count, pivotBytes);
        Storage found = Storage.plain(lapack.call().scratch(count, Integer.BYTES));
        lapack.report(info, () -> lapack.run("getrf", m, n, matrix, found));
        lapack.call()
                .putIndices(
                        "the pivots",
                        pivots,
                        ArrayArguments.refill(found.address(), null, new int[count]),
                        pivotBytes,
                        0);
    }

    /** LAPACK always pivots. This halves the columns until one is left, and returns where the first zero pivot is. */
    private static int eliminate(Lapack lapack, Storage a, long m, long n) {
        long left = Math.max(Math.min(m, n) / 2, 1);
        if (m == 0 || n == 0) {
            return 0;
        }
        if (Math.min(m, n) == 1) {
            boolean zero = lapack.type().read(a.address(), 1).isZero(0);
            if (!zero) {
                lapack.blas("trsm", 'R', 'U', 'N', 'N', m - 1, 1, lapack.constant(1), a, lapack.from(a, 1, 0));
            }
            return zero ? 1 : 0;
        }
        int first = eliminate(lapack, a, m, left);
        Storage right = lapack.from(a, 0, left);
        Storage rest = lapack.from(a, left, left);
        lapack.blas("trsm", 'L', 'L', 'N', 'U', left, n - left, lapack.constant(1), a, right);
        lapack.blas(
                "gemm",
                'N',
                'N',
                m - left,
                n - left,
                left,
                lapack.constant(-1),
                lapack.from(a, left, 0),
                right,
                lapack.constant(1),
                rest);
        int second = eliminate(lapack, rest, m - left, n - left);
        return first != 0 || second == 0 ? first : (int) left + second;
    }

    private static void getrs(
            Lapack lapack,
            int trans,
            long n,
            long nrhs,
            long a,
            long lda,
            long pivots,
            int pivotBytes,
            long b,
            long ldb,
            long info) {
        Storage matrix = lapack.matrix("A", a, n, n, lda);
        int[] rows = pivots == 0
                ? IntStream.rangeClosed(1, (int) n).toArray()
                : lapack.call().indices("the pivots", pivots, n, pivotBytes, 0);
        lapack.report(
                info,
                () -> lapack.run(
                        "getrs",
                        lapack.operation(trans),
                        n,
                        nrhs,
                        matrix,
                        lapack.pivots(rows, n, false),
                        lapack.matrix("B", b, n, nrhs, ldb)));
    }

    private static long[] addresses(Call call, long table, int count) {
        return ArrayArguments.refill(
                call.device("a table of matrices", table, count, Long.BYTES), null, new long[count]);
    }
}
