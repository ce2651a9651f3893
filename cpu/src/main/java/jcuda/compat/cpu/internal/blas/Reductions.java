package jcuda.compat.cpu.internal.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.DoubleBinaryOperator;
import java.util.function.LongToDoubleFunction;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.openblas.OpenBlas;
import jcuda.compat.internal.link.CType;

/** The routines of level 1 that give a number. It is 0 for a size, or for a single vector's increment, below 1. */
final class Reductions {
    private Reductions() {}

    @Implements("cublas{S,D,Sc,Dz}asum")
    static void asum(Routine call, long n, long x, long incx, long result) {
        measure(call, n, x, incx, result, Double::sum);
    }

    @Implements("cublas{S,D,Sc,Dz}nrm2")
    static void nrm2(Routine call, long n, long x, long incx, long result) {
        measure(call, n, x, incx, result, Math::hypot);
    }

    @Implements({"cublas{S,D}dot", "cublas{C,Z}dotu", "cublas{C,Z}dotc"})
    static void dot(Routine call, long n, long x, long incx, long y, long incy, long result) {
        ElementType precision = call.precision();
        String routine = call.name();
        Vector first = Vector.of(call, "x", x, Math.max(n, 0), incx);
        Vector second = Vector.of(call, "y", y, Math.max(n, 0), incy);
        long target = call.result("result", result, precision.bytes()).address();
        long part = call.scratch(precision.bytes());
        call.add(() -> {
            double[] sum = new double[2];
            first.inPieces(second, (from, count) -> {
                if (precision.isComplex()) {
                    OpenBlas.dot(routine, count, first.piece(from, count), second.piece(from, count), part);
                    sum[0] += precision.get(part);
                    sum[1] += precision.getImaginary(part);
                } else {
                    sum[0] += OpenBlas.evaluate(
                            returnType(precision), routine, count, first.piece(from, count), second.piece(from, count));
                }
            });
            precision.put(target, sum[0], sum[1]);
        });
    }

    /** The index of the first element with the greatest or the least sum of its parts' magnitudes. */
    @Implements({"cublasI{s,d,c,z}amax", "cublasI{s,d,c,z}amin"})
    static void extreme(Routine call, long n, long x, long incx, long result) {
        ElementType precision = call.precision();
        String routine = call.name();
        double sign = routine.endsWith("max") ? 1 : -1;
        Vector vector = single(call, n, x, incx);
        boolean wide = call.isWide();
        long target =
                call.result("result", result, wide ? Long.BYTES : Integer.BYTES).address();
        LongToDoubleFunction merit = index -> {
            long element = vector.piece(index - 1, 1).address();
            return sign * (Math.abs(precision.get(element)) + Math.abs(precision.getImaginary(element)));
        };
        call.add(() -> {
            long[] best = {0};
            vector.inPieces((from, count) -> {
                long inPiece = (long) OpenBlas.evaluate(CType.INT, routine, count, vector.piece(from, count));
                long index = from + Math.max(inPiece, 1);
                if (best[0] == 0 || merit.applyAsDouble(index) > merit.applyAsDouble(best[0])) {
                    best[0] = index;
                }
            });
            if (wide) {
                memory().putLong(target, best[0]);
            } else {
                memory().putInt(target, (int) best[0]);
            }
        });
    }

    private static void measure(Routine call, long n, long x, long incx, long result, DoubleBinaryOperator join) {
        ElementType real = call.precision().real();
        String routine = call.name();
        Vector vector = single(call, n, x, incx);
        long target = call.result("result", result, real.bytes()).address();
        call.add(() -> {
            double[] total = {0};
            vector.inPieces((from, count) -> total[0] = join.applyAsDouble(
                    total[0], OpenBlas.evaluate(returnType(real), routine, count, vector.piece(from, count))));
            real.put(target, total[0], 0);
        });
    }

    private static Vector single(Routine call, long n, long x, long incx) {
        return Vector.of(call, "x", x, n > 0 && incx > 0 ? n : 0, incx);
    }

    private static CType returnType(ElementType real) {
        return real == ElementType.S ? CType.FLOAT : CType.DOUBLE;
    }
}
