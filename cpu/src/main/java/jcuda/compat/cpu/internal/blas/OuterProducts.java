package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.openblas.Storage;

/** The routines of level 2 that add products of vectors to a matrix. */
final class OuterProducts {
    private OuterProducts() {}

    @Implements({"cublas{S,D}ger", "cublas{C,Z}geru", "cublas{C,Z}gerc"})
    static void ger(Routine call, long m, long n, long alpha, long x, long incx, long y, long incy, long a, long lda) {
        boolean hasWork = Sizes.require("m n", m, n);
        Operand column = call.vector("x", x, m, incx);
        Operand row = call.vector("y", y, n, incy);
        Operand matrix = call.matrix("A", a, m, n, lda);
        if (hasWork) {
            Aliasing.refuseUnlessZero(call, call.scalar("alpha", alpha), matrix, column, row);
            call.addItself(m, n, call.scalar("alpha", alpha), column, row, matrix);
        }
    }

    @Implements("cublas{S,D,C,Z}syr")
    static void syr(Routine call, int uplo, long n, long alpha, long x, long incx, long a, long lda) {
        rankOne(call, uplo, call.scalar("alpha", alpha), x, incx, Square.full(call, a, n, lda));
    }

    @Implements("cublas{C,Z}her")
    static void her(Routine call, int uplo, long n, long alpha, long x, long incx, long a, long lda) {
        rankOne(call, uplo, call.realScalar("alpha", alpha), x, incx, Square.full(call, a, n, lda));
    }

    @Implements("cublas{Ss,Ds,Ch,Zh}pr")
    static void spr(Routine call, int uplo, long n, long alpha, long x, long incx, long ap) {
        rankOne(call, uplo, call.realScalar("alpha", alpha), x, incx, Square.packed(call, ap, n));
    }

    @Implements({"cublas{S,D,C,Z}syr2", "cublas{C,Z}her2"})
    static void syr2(
            Routine call, int uplo, long n, long alpha, long x, long incx, long y, long incy, long a, long lda) {
        rankTwo(call, uplo, alpha, x, incx, y, incy, Square.full(call, a, n, lda));
    }

    @Implements("cublas{Ss,Ds,Ch,Zh}pr2")
    static void spr2(Routine call, int uplo, long n, long alpha, long x, long incx, long y, long incy, long ap) {
        rankTwo(call, uplo, alpha, x, incx, y, incy, Square.packed(call, ap, n));
    }

    private static void rankOne(Routine call, int uplo, Operand alpha, long x, long incx, Square a) {
        char triangle = FortranOptions.triangle(uplo);
        Operand vector = call.vector("x", x, a.order(), incx);
        if (a.order() > 0) {
            Aliasing.refuse(call, a.elements(), vector);
            call.addItself(triangle, a.order(), alpha, vector, a.elements());
        }
    }

    private static void rankTwo(Routine call, int uplo, long alpha, long x, long incx, long y, long incy, Square a) {
        char triangle = FortranOptions.triangle(uplo);
        long n = a.order();
        Operand factor = call.scalar("alpha", alpha);
        Operand first = call.vector("x", x, n, incx);
        Operand second = call.vector("y", y, n, incy);
        if (n == 0) {
            return;
        }
        Aliasing.refuse(call, a.elements(), first, second);
        if (call.precision().isComplex() && call.name().endsWith("syr2")) {
            // BLAS has this only for matrices. Ours have one row each.
            Storage firstRow = call.temporary(1, n);
            Storage secondRow = call.temporary(1, n);
            call.add(call.sibling("copy"), n, first, firstRow);
            call.add(call.sibling("copy"), n, second, secondRow);
            call.add(
                    call.sibling("syr2k"),
                    triangle,
                    'T',
                    n,
                    1,
                    factor,
                    firstRow,
                    secondRow,
                    call.constant(1),
                    a.elements());
        } else {
            call.addItself(triangle, n, factor, first, second, a.elements());
        }
    }
}
