package jcuda.compat.cpu.internal.blas;

import static jcuda.jcublas.cublasSideMode.CUBLAS_SIDE_LEFT;

import java.util.List;
import jcuda.compat.cpu.internal.dispatch.Implements;

/** The products and solutions of level 3. */
final class Level3 {
    private Level3() {}

    /** The forms called 3m trade accuracy for speed, which is no loss to leave out. */
    @Implements({"cublas{S,D,C,Z}gemm", "cublas{C,Z}gemm3m"})
    static void gemm(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            long lda,
            long b,
            long ldb,
            long beta,
            long c,
            long ldc) {
        char opA = FortranOptions.operation(transa);
        char opB = FortranOptions.operation(transb);
        Sizes.require("m n k", m, n, k);
        Operand left = call.matrix("A", a, opA, m, k, lda);
        Operand right = call.matrix("B", b, opB, k, n, ldb);
        Operand sum = call.matrix("C", c, m, n, ldc);
        if (m > 0 && n > 0) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), sum, left, right);
            call.add(
                    call.sibling("gemm"),
                    opA,
                    opB,
                    m,
                    n,
                    k,
                    call.scalar("alpha", alpha),
                    left,
                    right,
                    call.scalar("beta", beta),
                    sum);
        }
    }

    @Implements({"cublas{S,D,C,Z}symm", "cublas{C,Z}hemm"})
    static void symm(
            Routine call,
            int side,
            int uplo,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long b,
            long ldb,
            long beta,
            long c,
            long ldc) {
        List<Character> letters = List.of(FortranOptions.side(side), FortranOptions.triangle(uplo));
        boolean hasWork = Sizes.require("m n", m, n);
        Operand mirrored = onSide(call, side, m, n, a, lda);
        Operand general = call.matrix("B", b, m, n, ldb);
        Operand sum = call.matrix("C", c, m, n, ldc);
        if (hasWork) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), sum, mirrored, general);
            call.addItself(
                    letters, m, n, call.scalar("alpha", alpha), mirrored, general, call.scalar("beta", beta), sum);
        }
    }

    /** Unlike BLAS's, it leaves B alone, unless C is B. */
    @Implements("cublas{S,D,C,Z}trmm")
    static void trmm(
            Routine call,
            int side,
            int uplo,
            int trans,
            int diag,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long b,
            long ldb,
            long c,
            long ldc) {
        boolean hasWork = Sizes.require("m n", m, n);
        Operand factor = call.matrix("B", b, m, n, ldb);
        Operand product = call.matrix("C", c, m, n, ldc);
        if (hasWork && (b != c || ldb != ldc)) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), product, factor);
            call.add(call.sibling("lacpy"), 'A', m, n, factor, product);
        }
        inPlace(call, side, uplo, trans, diag, m, n, alpha, a, lda, product);
    }

    @Implements("cublas{S,D,C,Z}trsm")
    static void trsm(
            Routine call,
            int side,
            int uplo,
            int trans,
            int diag,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long b,
            long ldb) {
        inPlace(call, side, uplo, trans, diag, m, n, alpha, a, lda, call.matrix("B", b, m, n, ldb));
    }

    private static void inPlace(
            Routine call,
            int side,
            int uplo,
            int trans,
            int diag,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            Operand b) {
        List<Character> letters = List.of(
                FortranOptions.side(side),
                FortranOptions.triangle(uplo),
                FortranOptions.operation(trans),
                FortranOptions.diagonal(diag));
        boolean hasWork = Sizes.require("m n", m, n);
        Operand triangular = onSide(call, side, m, n, a, lda);
        if (hasWork) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), b, triangular);
            call.addItself(letters, m, n, call.scalar("alpha", alpha), triangular, b);
        }
    }

    /** A square matrix that stands to the left or to the right of one of m by n. */
    private static Operand onSide(Routine call, int side, long m, long n, long a, long lda) {
        long order = side == CUBLAS_SIDE_LEFT ? m : n;
        return call.square("A", a, order, lda);
    }
}
