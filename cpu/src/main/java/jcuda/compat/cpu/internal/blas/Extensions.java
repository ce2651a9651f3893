package jcuda.compat.cpu.internal.blas;

import java.util.List;
import java.util.function.LongUnaryOperator;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.openblas.OpenBlas;
import jcuda.compat.cpu.internal.openblas.Storage;

/** cuBLAS's own routines on single matrices. */
final class Extensions {
    private Extensions() {}

    @Implements("cublas{S,D,C,Z}geam")
    static void geam(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long beta,
            long b,
            long ldb,
            long c,
            long ldc) {
        char opA = FortranOptions.operation(transa);
        char opB = FortranOptions.operation(transb);
        boolean hasWork = Sizes.require("m n", m, n);
        Operand first = call.matrix("A", a, opA, m, n, lda);
        Operand second = call.matrix("B", b, opB, m, n, ldb);
        Operand sum = call.matrix("C", c, m, n, ldc);
        if (!hasWork) {
            return;
        }
        StatusException.require(
                (c != a || (opA == 'N' && lda == ldc)) && (c != b || (opB == 'N' && ldb == ldc)),
                "C may be A or B only if that is not transposed and has the same leading dimension");
        if (c != a) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), sum, first);
        }
        if (c != b) {
            Aliasing.refuseUnlessZero(call, call.scalar("beta", beta), sum, second);
        }
        Storage addend = call.temporary(m, n);
        addScaledCopy(call, opB, m, n, call.scalar("beta", beta), second, () -> addend);
        addScaledCopy(call, opA, m, n, call.scalar("alpha", alpha), first, sum);
        call.add(call.sibling("geadd"), m, n, call.constant(1), addend, call.constant(1), sum);
    }

    @Implements("cublas{S,D,C,Z}dgmm")
    static void dgmm(Routine call, int mode, long m, long n, long a, long lda, long x, long incx, long c, long ldc) {
        boolean byRows = FortranOptions.side(mode) == 'L';
        boolean hasWork = Sizes.require("m n", m, n);
        Operand source = call.matrix("A", a, m, n, lda);
        Operand target = call.matrix("C", c, m, n, ldc);
        if (!hasWork) {
            return;
        }
        if (c != a || ldc != lda) {
            Aliasing.refuse(call, target, source);
        }
        int bytes = call.precision().bytes();
        Vector factors = Vector.of(call, "x", x, byRows ? m : n, incx);
        Storage diagonal = call.temporary(1, factors.length());
        LongUnaryOperator entry = index -> diagonal.address() + index * bytes;
        factors.inPieces((from, count) -> call.add(
                call.sibling("copy"), count, factors.piece(from, count), Storage.strided(entry.applyAsLong(from), 1)));
        Storage product = target.resolve();
        call.add(call.sibling("lacpy"), 'A', m, n, source, product);
        String routine = call.sibling(byRows ? "tbmv" : "scal");
        call.add(() -> {
            for (long j = 0; j < n; j++) {
                Storage column = Storage.strided(product.address() + j * ldc * bytes, 1);
                if (byRows) {
                    // A diagonal matrix is a band without width.
                    OpenBlas.run(routine, 'U', 'N', 'N', m, 0, diagonal, column);
                } else {
                    OpenBlas.run(routine, m, Storage.plain(entry.applyAsLong(j)), column);
                }
            }
        });
    }

    @Implements("cublas{S,D,C,Z}tpttr")
    static void unpack(Routine call, int uplo, long n, long ap, long a, long lda) {
        convert(call, uplo, Square.packed(call, ap, n), Square.full(call, a, n, lda));
    }

    @Implements("cublas{S,D,C,Z}trttp")
    static void pack(Routine call, int uplo, long n, long a, long lda, long ap) {
        convert(call, uplo, Square.full(call, a, n, lda), Square.packed(call, ap, n));
    }

    private static void convert(Routine call, int uplo, Square from, Square to) {
        char triangle = FortranOptions.triangle(uplo);
        if (from.order() > 0) {
            call.addItself(triangle, from.order(), from.elements(), to.elements(), Factors.unusedInfo(call));
        }
    }

    /** With a factor of zero the source is not read, and programs pass anything for it. */
    private static void addScaledCopy(
            Routine call, char op, long m, long n, Operand factor, Operand source, Operand target) {
        if (call.isZero(factor)) {
            call.add(call.sibling("laset"), 'A', m, n, factor, factor, target);
        } else {
            char columnMajor = 'C';
            call.add(
                    call.sibling("omatcopy"),
                    columnMajor,
                    op,
                    op == 'N' ? List.of(m, n) : List.of(n, m),
                    factor,
                    source,
                    target);
        }
    }
}
