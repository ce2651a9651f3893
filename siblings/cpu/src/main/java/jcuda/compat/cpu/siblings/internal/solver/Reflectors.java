package jcuda.compat.cpu.siblings.internal.solver;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.siblings.internal.call.Call;

/** The reductions by Householder reflectors, and the routines that form or apply their products. */
final class Reflectors {
    private static final Lapack.Workspace WORK = Lapack.Workspace.WORK;

    private Reflectors() {}

    @Implements("cusolverDn{S,D,C,Z}geqrf")
    static void geqrf(Call call, int m, int n, long a, int lda, long tau, long work, int lwork, long info) {
        geqrf(call, 0, m, n, call.element().dataType(), a, lda, 0, tau, 0, 0, 0, 0, 0, info);
    }

    @Implements("cusolverDnXgeqrf")
    static void geqrf(
            Call call,
            long settings,
            long m,
            long n,
            int type,
            long a,
            long lda,
            int typeTau,
            long tau,
            int compute,
            long work,
            long workBytes,
            long host,
            long hostBytes,
            long info) {
        Lapack lapack = Lapack.of(call, type);
        lapack.report(
                info,
                () -> lapack.run(
                        "geqrf",
                        m,
                        n,
                        lapack.matrix("A", a, m, n, lda),
                        lapack.vector("tau", tau, Math.min(m, n)),
                        WORK));
    }

    @Implements("cusolverDn{Sor,Dor,Cun,Zun}gqr")
    static void formQ(Call call, int m, int n, int k, long a, int lda, long tau, long work, int lwork, long info) {
        Lapack lapack = Lapack.of(call);
        StatusException.require(m >= n && n >= k && k >= 0, "m, n and k must not rise, nor be negative");
        lapack.report(
                info,
                () -> lapack.run(
                        lapack.either("orgqr", "ungqr"),
                        m,
                        n,
                        k,
                        lapack.matrix("A", a, m, n, lda),
                        lapack.vector("tau", tau, k),
                        WORK));
    }

    @Implements("cusolverDn{Sor,Dor,Cun,Zun}mqr")
    static void applyQ(
            Call call,
            int side,
            int trans,
            int m,
            int n,
            int k,
            long a,
            int lda,
            long tau,
            long c,
            int ldc,
            long work,
            int lwork,
            long info) {
        Lapack lapack = Lapack.of(call);
        int order = Lapack.side(side) == 'L' ? m : n;
        StatusException.require(k <= order, "k is more than the order of Q");
        lapack.report(
                info,
                () -> lapack.run(
                        lapack.either("ormqr", "unmqr"),
                        Lapack.side(side),
                        adjoint(lapack, trans),
                        m,
                        n,
                        k,
                        lapack.matrix("A", a, order, k, lda),
                        lapack.vector("tau", tau, k),
                        lapack.matrix("C", c, m, n, ldc),
                        WORK));
    }

    @Implements("cusolverDn{S,D,C,Z}gebrd")
    static void bidiagonalize(
            Call call,
            int m,
            int n,
            long a,
            int lda,
            long d,
            long e,
            long tauQ,
            long tauP,
            long work,
            int lwork,
            long info) {
        Lapack lapack = Lapack.of(call);
        int count = Math.min(m, n);
        lapack.report(
                info,
                () -> lapack.run(
                        "gebrd",
                        m,
                        n,
                        lapack.matrix("A", a, m, n, lda),
                        lapack.real().vector("D", d, count),
                        lapack.real().vector("E", e, count - 1L),
                        lapack.vector("TAUQ", tauQ, count),
                        lapack.vector("TAUP", tauP, count),
                        WORK));
    }

    @Implements("cusolverDn{Sor,Dor,Cun,Zun}gbr")
    static void formOfBidiagonal(
            Call call, int side, int m, int n, int k, long a, int lda, long tau, long work, int lwork, long info) {
        Lapack lapack = Lapack.of(call);
        boolean left = Lapack.side(side) == 'L';
        int longer = left ? m : n;
        int shorter = left ? n : m;
        StatusException.require(
                k >= 0 && longer >= shorter && shorter >= Math.min(longer, k), "m, n and k do not fit the side");
        lapack.report(
                info,
                () -> lapack.run(
                        lapack.either("orgbr", "ungbr"),
                        left ? 'Q' : 'P',
                        m,
                        n,
                        k,
                        lapack.matrix("A", a, m, n, lda),
                        lapack.vector("tau", tau, Math.min(longer, k)),
                        WORK));
    }

    @Implements("cusolverDn{Ssy,Dsy,Che,Zhe}trd")
    static void tridiagonalize(
            Call call, int uplo, int n, long a, int lda, long d, long e, long tau, long work, int lwork, long info) {
        Lapack lapack = Lapack.of(call);
        lapack.report(
                info,
                () -> lapack.run(
                        lapack.either("sytrd", "hetrd"),
                        Lapack.triangle(uplo),
                        n,
                        lapack.matrix("A", a, n, n, lda),
                        lapack.real().vector("d", d, n),
                        lapack.real().vector("e", e, n - 1L),
                        lapack.vector("tau", tau, n - 1L),
                        WORK));
    }

    @Implements("cusolverDn{Sor,Dor,Cun,Zun}gtr")
    static void formOfTridiagonal(
            Call call, int uplo, int n, long a, int lda, long tau, long work, int lwork, long info) {
        Lapack lapack = Lapack.of(call);
        lapack.report(
                info,
                () -> lapack.run(
                        lapack.either("orgtr", "ungtr"),
                        Lapack.triangle(uplo),
                        n,
                        lapack.matrix("A", a, n, n, lda),
                        lapack.vector("tau", tau, n - 1L),
                        WORK));
    }

    @Implements("cusolverDn{Sor,Dor,Cun,Zun}mtr")
    static void applyOfTridiagonal(
            Call call,
            int side,
            int uplo,
            int trans,
            int m,
            int n,
            long a,
            int lda,
            long tau,
            long c,
            int ldc,
            long work,
            int lwork,
            long info) {
        Lapack lapack = Lapack.of(call);
        int order = Lapack.side(side) == 'L' ? m : n;
        lapack.report(
                info,
                () -> lapack.run(
                        lapack.either("ormtr", "unmtr"),
                        Lapack.side(side),
                        Lapack.triangle(uplo),
                        adjoint(lapack, trans),
                        m,
                        n,
                        lapack.matrix("A", a, order, order, lda),
                        lapack.vector("tau", tau, order - 1L),
                        lapack.matrix("C", c, m, n, ldc),
                        WORK));
    }

    private static char adjoint(Lapack lapack, int trans) {
        char operation = lapack.operation(trans);
        StatusException.require(
                operation != 'T' || !lapack.type().isComplex(),
                "a complex Q is not transposed without being conjugated");
        return operation;
    }
}
