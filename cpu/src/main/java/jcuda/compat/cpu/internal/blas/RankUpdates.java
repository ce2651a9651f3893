package jcuda.compat.cpu.internal.blas;

import java.util.List;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.openblas.Storage;

/** The routines of level 3 that add products to one triangle of a symmetric or Hermitian matrix. */
final class RankUpdates {
    /** What all of them are told about C, and about the shape of the factors. */
    private record Update(Routine call, char triangle, char op, long n, long k, Operand beta, Operand c) {
        static Update of(Routine call, int uplo, int trans, long n, long k, long beta, long c, long ldc) {
            Sizes.require("n k", n, k);
            // For the other way of transposing, cuBLAS takes the one that suits the matrix.
            char op = FortranOptions.operation(trans) == 'N' ? 'N' : mirror(call);
            return new Update(
                    call,
                    FortranOptions.triangle(uplo),
                    op,
                    n,
                    k,
                    realIfHermitian(call, "beta", beta),
                    call.square("C", c, n, ldc));
        }

        Operand factor(String name, long address, long ld) {
            return call.matrix(name, address, op, n, k, ld);
        }

        void add(Operand alpha, Operand... factors) {
            if (n > 0) {
                Aliasing.refuse(call, c, factors);
                call.addItself(triangle, op, n, k, alpha, List.of(factors), beta, c);
            }
        }
    }

    private RankUpdates() {}

    @Implements({"cublas{S,D,C,Z}syrk", "cublas{C,Z}herk"})
    static void syrk(
            Routine call,
            int uplo,
            int trans,
            long n,
            long k,
            long alpha,
            long a,
            long lda,
            long beta,
            long c,
            long ldc) {
        Update update = Update.of(call, uplo, trans, n, k, beta, c, ldc);
        update.add(realIfHermitian(call, "alpha", alpha), update.factor("A", a, lda));
    }

    @Implements({"cublas{S,D,C,Z}syr2k", "cublas{C,Z}her2k"})
    static void syr2k(
            Routine call,
            int uplo,
            int trans,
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
        Update update = Update.of(call, uplo, trans, n, k, beta, c, ldc);
        update.add(call.scalar("alpha", alpha), update.factor("A", a, lda), update.factor("B", b, ldb));
    }

    /** BLAS lacks it. This computes the whole product beside C, and keeps one triangle of it. */
    @Implements({"cublas{S,D,C,Z}syrkx", "cublas{C,Z}herkx"})
    static void syrkx(
            Routine call,
            int uplo,
            int trans,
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
        Update update = Update.of(call, uplo, trans, n, k, beta, c, ldc);
        Operand left = update.factor("A", a, lda);
        Operand right = update.factor("B", b, ldb);
        if (n == 0) {
            return;
        }
        Aliasing.refuse(call, update.c(), left, right);
        Storage target = update.c().resolve();
        Storage whole = call.temporary(n, n);
        Storage zero = call.constant(0);
        Storage scale = update.beta().resolve();
        if (isHermitian(call)) {
            Storage widened = call.constant(0);
            call.add(call.precision().real().letter() + "copy", 1, scale, 1, widened, 1);
            scale = widened;
        }
        call.add(call.sibling("laset"), 'A', n, n, zero, zero, whole);
        call.add(call.sibling("lacpy"), update.triangle(), n, n, target, whole);
        char opB = update.op() == 'N' ? mirror(call) : 'N';
        call.add(
                call.sibling("gemm"),
                update.op(),
                opB,
                n,
                n,
                k,
                call.scalar("alpha", alpha),
                left,
                right,
                scale,
                whole);
        if (isHermitian(call)) {
            // The imaginary parts of the diagonal, as a row of real numbers.
            ElementType real = call.precision().real();
            Storage parts = Storage.strided(whole.address() + real.bytes(), 2 * (n + 1));
            call.add(real.letter() + "laset", 'A', 1, n, zero, zero, parts);
        }
        call.add(call.sibling("lacpy"), update.triangle(), n, n, whole, target);
    }

    private static boolean isHermitian(Routine call) {
        return call.name().startsWith("her", 1);
    }

    private static char mirror(Routine call) {
        return isHermitian(call) ? 'C' : 'T';
    }

    private static Operand realIfHermitian(Routine call, String name, long address) {
        return isHermitian(call) ? call.realScalar(name, address) : call.scalar(name, address);
    }
}
