package jcuda.compat.cpu.internal.blas;

import java.util.List;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.openblas.Storage;

/** The routines of level 1 that change vectors. None refuses a size or an increment. */
final class Level1 {
    /** The flag and the four numbers of a modified rotation. */
    private static final int ROTATION_NUMBERS = 5;

    private Level1() {}

    @Implements("cublas{S,D,C,Z}axpy")
    static void axpy(Routine call, long n, long alpha, long x, long incx, long y, long incy) {
        pairwise(call, n, List.of(call.scalar("alpha", alpha)), x, incx, y, incy, List.of());
    }

    @Implements({"cublas{S,D,C,Z}copy", "cublas{S,D,C,Z}swap"})
    static void copy(Routine call, long n, long x, long incx, long y, long incy) {
        pairwise(call, n, List.of(), x, incx, y, incy, List.of());
    }

    @Implements({"cublas{S,D,C,Z}rot", "cublas{Cs,Zd}rot"})
    static void rot(Routine call, long n, long x, long incx, long y, long incy, long c, long s) {
        Operand sine = hasRealScalar(call, "rot") ? call.realScalar("s", s) : call.scalar("s", s);
        pairwise(call, n, List.of(), x, incx, y, incy, List.of(call.realScalar("c", c), sine));
    }

    @Implements("cublas{S,D}rotm")
    static void rotm(Routine call, long n, long x, long incx, long y, long incy, long param) {
        Operand rotation =
                call.scalar("param", param, ROTATION_NUMBERS * call.precision().bytes());
        pairwise(call, n, List.of(), x, incx, y, incy, List.of(rotation));
    }

    @Implements({"cublas{S,D,C,Z}scal", "cublas{Cs,Zd}scal"})
    static void scal(Routine call, long n, long alpha, long x, long incx) {
        if (n > 0 && incx > 0) {
            Operand factor =
                    hasRealScalar(call, "scal") ? call.realScalar("alpha", alpha) : call.scalar("alpha", alpha);
            Storage resolved = factor.resolve();
            Vector vector = Vector.of(call, "x", x, n, incx);
            vector.inPieces((from, count) -> call.addItself(count, resolved, vector.piece(from, count)));
        }
    }

    @Implements("cublas{S,D,C,Z}rotg")
    static void rotg(Routine call, long a, long b, long c, long s) {
        int bytes = call.precision().bytes();
        call.addItself(
                call.result("a", a, bytes),
                call.result("b", b, bytes),
                call.result("c", c, call.precision().real().bytes()),
                call.result("s", s, bytes));
    }

    @Implements("cublas{S,D}rotmg")
    static void rotmg(Routine call, long d1, long d2, long x1, long y1, long param) {
        int bytes = call.precision().bytes();
        call.addItself(
                call.result("d1", d1, bytes),
                call.result("d2", d2, bytes),
                call.result("x1", x1, bytes),
                call.scalar("y1", y1),
                call.result("param", param, ROTATION_NUMBERS * bytes));
    }

    /** Such routines as {@code csscal} have a second letter for it. */
    private static boolean hasRealScalar(Routine call, String stem) {
        return !call.name().equals(call.sibling(stem));
    }

    /** Adds the routine for two vectors, with the scalars that it takes before and after them. */
    private static void pairwise(
            Routine call, long n, List<Operand> before, long x, long incx, long y, long incy, List<Operand> after) {
        if (n <= 0) {
            return;
        }
        Vector first = Vector.of(call, "x", x, n, incx);
        Vector second = Vector.of(call, "y", y, n, incy);
        if (incx != 0 && incy != 0) {
            Aliasing.refuseShifted(call.footprint(x, 1, n, Math.abs(incx)), call.footprint(y, 1, n, Math.abs(incy)));
        }
        first.inPieces(
                second,
                (from, count) ->
                        call.addItself(count, before, first.piece(from, count), second.piece(from, count), after));
    }
}
