package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.dispatch.Implements;

/** The routines of level 1 that take their types as arguments. Each becomes the plain routine for those types. */
final class Level1Ex {
    private Level1Ex() {}

    @Implements("cublasI{amax,amin}Ex")
    static void extreme(Routine call, long n, long x, int xType, long incx, long result) {
        String stem = call.name().substring(1, "iamax".length());
        Reductions.extreme(call.as("i" + ElementType.ofTypes(xType).letter() + stem), n, x, incx, result);
    }

    @Implements("cublasAsumEx")
    static void asum(Routine call, long n, long x, int xType, long incx, long result, int resultType, int execution) {
        Reductions.asum(
                call.as(realResult(ElementType.ofTypes(xType, execution), resultType) + "asum"), n, x, incx, result);
    }

    @Implements("cublasNrm2Ex")
    static void nrm2(Routine call, long n, long x, int xType, long incx, long result, int resultType, int execution) {
        Reductions.nrm2(
                call.as(realResult(ElementType.ofTypes(xType), resultType, execution) + "nrm2"), n, x, incx, result);
    }

    @Implements({"cublasDotEx", "cublasDotcEx"})
    static void dot(
            Routine call,
            long n,
            long x,
            int xType,
            long incx,
            long y,
            int yType,
            long incy,
            long result,
            int resultType,
            int execution) {
        ElementType precision = ElementType.ofTypes(xType, yType, resultType, execution);
        String complexStem = call.name().startsWith("dotc") ? "dotc" : "dotu";
        Reductions.dot(call.as(precision, precision.isComplex() ? complexStem : "dot"), n, x, incx, y, incy, result);
    }

    @Implements("cublasAxpyEx")
    static void axpy(
            Routine call,
            long n,
            long alpha,
            int alphaType,
            long x,
            int xType,
            long incx,
            long y,
            int yType,
            long incy,
            int execution) {
        Level1.axpy(
                call.as(ElementType.ofTypes(alphaType, xType, yType, execution), "axpy"), n, alpha, x, incx, y, incy);
    }

    @Implements("cublasScalEx")
    static void scal(Routine call, long n, long alpha, int alphaType, long x, int xType, long incx, int execution) {
        Level1.scal(call.as(ElementType.ofTypes(alphaType, xType, execution), "scal"), n, alpha, x, incx);
    }

    @Implements({"cublasCopyEx", "cublasSwapEx"})
    static void copy(Routine call, long n, long x, int xType, long incx, long y, int yType, long incy) {
        Level1.copy(call.as(ElementType.ofTypes(xType, yType), call.name().replace("ex", "")), n, x, incx, y, incy);
    }

    @Implements("cublasRotEx")
    static void rot(
            Routine call,
            long n,
            long x,
            int xType,
            long incx,
            long y,
            int yType,
            long incy,
            long c,
            long s,
            int csType,
            int execution) {
        ElementType precision = ElementType.ofTypes(xType, yType, execution);
        String realSine = csType == xType ? "" : realPart(precision, csType).letter();
        Level1.rot(call.as(precision, realSine + "rot"), n, x, incx, y, incy, c, s);
    }

    @Implements("cublasRotgEx")
    static void rotg(Routine call, long a, long b, int abType, long c, long s, int csType, int execution) {
        Level1.rotg(call.as(real(abType, csType, execution), "rotg"), a, b, c, s);
    }

    @Implements("cublasRotmEx")
    static void rotm(
            Routine call,
            long n,
            long x,
            int xType,
            long incx,
            long y,
            int yType,
            long incy,
            long param,
            int paramType,
            int execution) {
        Level1.rotm(call.as(real(xType, yType, paramType, execution), "rotm"), n, x, incx, y, incy, param);
    }

    @Implements("cublasRotmgEx")
    static void rotmg(
            Routine call,
            long d1,
            int d1Type,
            long d2,
            int d2Type,
            long x1,
            int x1Type,
            long y1,
            int y1Type,
            long param,
            int paramType,
            int execution) {
        ElementType precision = real(d1Type, d2Type, x1Type, y1Type, paramType, execution);
        Level1.rotmg(call.as(precision, "rotmg"), d1, d2, x1, y1, param);
    }

    /** The precision of types that must be the same, and real. */
    private static ElementType real(int... types) {
        return realPart(ElementType.ofTypes(types), types);
    }

    /** The precision of types that must all be the real part of another. */
    private static ElementType realPart(ElementType precision, int... types) {
        return ElementType.ofTypes(
                precision.real().dataType(), ElementType.ofTypes(types).dataType());
    }

    /** The letters of a routine that gives a real number, such as {@code dz}. */
    private static String realResult(ElementType precision, int... realTypes) {
        return realPart(precision, realTypes).letter() + (precision.isComplex() ? precision.letter() : "");
    }
}
