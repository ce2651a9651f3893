package jcuda.compat.cpu.internal.blas;

import java.util.List;
import jcuda.compat.cpu.internal.dispatch.Implements;

/** The routines of level 2 that multiply a vector by a matrix, or solve for one. */
final class MatrixVector {
    private MatrixVector() {}

    @Implements("cublas{S,D,C,Z}gemv")
    static void gemv(
            Routine call,
            int trans,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long x,
            long incx,
            long beta,
            long y,
            long incy) {
        if (Sizes.require("m n", m, n)) {
            char op = FortranOptions.operation(trans);
            Operand matrix = call.matrix("A", a, m, n, lda);
            Operand in = call.vector("x", x, op == 'N' ? n : m, incx);
            Operand out = call.vector("y", y, op == 'N' ? m : n, incy);
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), out, matrix, in);
            call.addItself(op, m, n, call.scalar("alpha", alpha), matrix, in, call.scalar("beta", beta), out);
        }
    }

    @Implements("cublas{S,D,C,Z}gbmv")
    static void gbmv(
            Routine call,
            int trans,
            long m,
            long n,
            long kl,
            long ku,
            long alpha,
            long a,
            long lda,
            long x,
            long incx,
            long beta,
            long y,
            long incy) {
        char op = FortranOptions.operation(trans);
        boolean hasWork = Sizes.require("m n", m, n);
        Sizes.require("kl ku", kl, ku);
        Operand band = call.partlyUsed("A", a, kl + ku + 1, n, lda);
        Operand in = call.vector("x", x, op == 'N' ? n : m, incx);
        Operand out = call.vector("y", y, op == 'N' ? m : n, incy);
        if (hasWork) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), out, in);
            call.addItself(op, m, n, kl, ku, call.scalar("alpha", alpha), band, in, call.scalar("beta", beta), out);
        }
    }

    @Implements({"cublas{S,D,C,Z}symv", "cublas{C,Z}hemv"})
    static void symv(
            Routine call,
            int uplo,
            long n,
            long alpha,
            long a,
            long lda,
            long x,
            long incx,
            long beta,
            long y,
            long incy) {
        mirrored(call, uplo, Square.full(call, a, n, Sizes.lenient(lda, n)), alpha, x, incx, beta, y, incy);
    }

    @Implements("cublas{Ss,Ds,Ch,Zh}bmv")
    static void sbmv(
            Routine call,
            int uplo,
            long n,
            long k,
            long alpha,
            long a,
            long lda,
            long x,
            long incx,
            long beta,
            long y,
            long incy) {
        mirrored(call, uplo, Square.band(call, a, n, k, lda), alpha, x, incx, beta, y, incy);
    }

    @Implements("cublas{Ss,Ds,Ch,Zh}pmv")
    static void spmv(
            Routine call, int uplo, long n, long alpha, long ap, long x, long incx, long beta, long y, long incy) {
        mirrored(call, uplo, Square.packed(call, ap, n), alpha, x, incx, beta, y, incy);
    }

    @Implements({"cublas{S,D,C,Z}trmv", "cublas{S,D,C,Z}trsv"})
    static void trmv(Routine call, int uplo, int trans, int diag, long n, long a, long lda, long x, long incx) {
        triangular(call, uplo, trans, diag, Square.full(call, a, n, lda), x, incx);
    }

    @Implements({"cublas{S,D,C,Z}tbmv", "cublas{S,D,C,Z}tbsv"})
    static void tbmv(Routine call, int uplo, int trans, int diag, long n, long k, long a, long lda, long x, long incx) {
        triangular(call, uplo, trans, diag, Square.band(call, a, n, k, lda), x, incx);
    }

    @Implements({"cublas{S,D,C,Z}tpmv", "cublas{S,D,C,Z}tpsv"})
    static void tpmv(Routine call, int uplo, int trans, int diag, long n, long ap, long x, long incx) {
        triangular(call, uplo, trans, diag, Square.packed(call, ap, n), x, incx);
    }

    private static void mirrored(
            Routine call, int uplo, Square a, long alpha, long x, long incx, long beta, long y, long incy) {
        char triangle = FortranOptions.triangle(uplo);
        Operand in = call.vector("x", x, a.order(), incx);
        Operand out = call.vector("y", y, a.order(), incy);
        if (a.order() > 0) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), out, a.elements(), in);
            call.addItself(
                    triangle, a.sizes(), call.scalar("alpha", alpha), a.elements(), in, call.scalar("beta", beta), out);
        }
    }

    private static void triangular(Routine call, int uplo, int trans, int diag, Square a, long x, long incx) {
        List<Character> letters =
                List.of(FortranOptions.triangle(uplo), FortranOptions.operation(trans), FortranOptions.diagonal(diag));
        Operand vector = call.vector("x", x, a.order(), incx);
        if (a.order() > 0) {
            Aliasing.refuse(call, vector, a.elements());
            call.addItself(letters, a.sizes(), a.elements(), vector);
        }
    }
}
