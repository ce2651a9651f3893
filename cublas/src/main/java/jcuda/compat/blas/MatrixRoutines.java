package jcuda.compat.blas;

import jcuda.compat.Device;
import jcuda.compat.Memory;

/**
 * Levels 2 and 3 of BLAS. cuBLAS writes only column-major matrices, so for a row-major result each routine computes the
 * transpose, which is the same memory.
 */
record MatrixRoutines(Device device, SharedHandle handle) {
    void gemv(Scalar alpha, Matrix<?> a, Memory<?> x, Scalar beta, Memory<?> y) {
        if (x.length() != a.columns() || y.length() != a.rows()) {
            throw new IllegalArgumentException(
                    "A " + a + " times " + x.length() + " elements does not give " + y.length());
        }
        Operands operands =
                Operands.writing(device, y).reading("A", a).reading("x", x).scaledBy(alpha, beta);
        if (a.columns() == 0) {
            // BLAS's gemv does nothing here, and not even scales y.
            gemm(alpha, new GemmOperands(a, Matrix.ofColumn(x), Matrix.ofColumn(y)), beta);
            return;
        }
        Matrix<?> stored = a.isColumnMajor() ? a : a.transposed();
        handle.compute(
                operands,
                call -> call.routines()
                        .gemv(
                                a.operation(),
                                stored.rows(),
                                stored.columns(),
                                call.at(alpha),
                                call.at(a),
                                a.stride(),
                                call.at(x),
                                Matrix.strideOf(x),
                                call.at(beta),
                                call.at(y),
                                Matrix.strideOf(y)));
    }

    void ger(Scalar alpha, Memory<?> x, Memory<?> y, Matrix<?> a) {
        if (x.length() != a.rows() || y.length() != a.columns()) {
            throw new IllegalArgumentException(
                    "A column of " + x.length() + " times a row of " + y.length() + " does not give a " + a);
        }
        Operands operands =
                Operands.writing(device, a).reading("x", x).reading("y", y).scaledBy(alpha);
        Memory<?> column = a.isColumnMajor() ? x : y;
        Memory<?> row = a.isColumnMajor() ? y : x;
        handle.compute(
                operands,
                call -> call.routines()
                        .ger(
                                (int) column.length(),
                                (int) row.length(),
                                call.at(alpha),
                                call.at(column),
                                Matrix.strideOf(column),
                                call.at(row),
                                Matrix.strideOf(row),
                                call.at(a),
                                a.stride()));
    }

    void gemm(Scalar alpha, GemmOperands given, Scalar beta) {
        Operands operands = Operands.writing(device, given.c())
                .reading("A", given.a(), alpha)
                .reading("B", given.b(), alpha)
                .scaledBy(alpha, beta);
        GemmOperands product = given.withColumnMajorResult();
        Matrix<?> a = product.a();
        Matrix<?> b = product.b();
        Matrix<?> c = product.c();
        handle.compute(
                operands,
                call -> call.routines()
                        .gemm(
                                a.operation(),
                                b.operation(),
                                c.rows(),
                                c.columns(),
                                a.columns(),
                                call.at(alpha),
                                call.at(a),
                                a.stride(),
                                call.at(b),
                                b.stride(),
                                call.at(beta),
                                call.at(c),
                                c.stride()));
    }

    void syrk(FillMode triangle, Scalar alpha, Matrix<?> a, Scalar beta, Matrix<?> c) {
        if (c.rows() != a.rows() || c.columns() != a.rows()) {
            throw new IllegalArgumentException("A " + a + " times its transpose does not give a " + c);
        }
        int stored = storedTriangle(triangle, c);
        handle.compute(
                Operands.writing(device, c).reading("A", a, alpha).scaledBy(alpha, beta),
                call -> call.routines()
                        .syrk(
                                stored,
                                a.operation(),
                                c.rows(),
                                a.columns(),
                                call.at(alpha),
                                call.at(a),
                                a.stride(),
                                call.at(beta),
                                call.at(c),
                                c.stride()));
    }

    void trsm(SideMode side, FillMode triangle, DiagType diagonal, Scalar alpha, Matrix<?> a, Matrix<?> b) {
        boolean left = side.equals(SideMode.LEFT);
        int order = left ? b.rows() : b.columns();
        if (a.rows() != order || a.columns() != order) {
            throw new IllegalArgumentException(
                    "A " + a + " cannot be the triangle " + (left ? "left" : "right") + " of a " + b);
        }
        int stored = storedTriangle(triangle, a);
        Matrix<?> factor = b.isColumnMajor() ? a : a.transposed();
        Matrix<?> result = b.isColumnMajor() ? b : b.transposed();
        SideMode itsSide = left == b.isColumnMajor() ? SideMode.LEFT : SideMode.RIGHT;
        handle.compute(
                Operands.writing(device, b).reading("A", a, alpha).scaledBy(alpha),
                call -> call.routines()
                        .trsm(
                                itsSide.value(),
                                stored,
                                factor.operation(),
                                diagonal.value(),
                                result.rows(),
                                result.columns(),
                                call.at(alpha),
                                call.at(a),
                                a.stride(),
                                call.at(b),
                                b.stride()));
    }

    void geam(Scalar alpha, Matrix<?> a, Scalar beta, Matrix<?> b, Matrix<?> c) {
        if (a.rows() != c.rows() || a.columns() != c.columns() || b.rows() != c.rows() || b.columns() != c.columns()) {
            throw new IllegalArgumentException("A " + a + " plus a " + b + " does not give a " + c);
        }
        Operands operands = Operands.writing(device, c).scaledBy(alpha, beta);
        Matrix<?> first = term(operands, "A", alpha, a, c);
        Matrix<?> second = term(operands, "B", beta, b, c);
        Matrix<?> sum = c.isColumnMajor() ? c : c.transposed();
        handle.compute(
                operands,
                call -> call.routines()
                        .geam(
                                first.operation(),
                                second.operation(),
                                sum.rows(),
                                sum.columns(),
                                call.at(alpha),
                                call.at(first),
                                first.stride(),
                                call.at(beta),
                                call.at(second),
                                second.stride(),
                                call.at(sum),
                                sum.stride()));
    }

    /** A term may be the result itself. cuBLAS then wants it described alike, as it does one that is not read. */
    private static Matrix<?> term(Operands operands, String name, Scalar factor, Matrix<?> term, Matrix<?> sum) {
        operands.including(term.memory());
        Matrix<?> passed = factor.isKnownToBeZero() || term.hasSameElementsAs(sum) ? sum : term;
        if (!passed.equals(sum)) {
            operands.reading(name, term);
        }
        return sum.isColumnMajor() ? passed : passed.transposed();
    }

    /** The triangle as cuBLAS sees it, which reads the memory as columns. */
    private static int storedTriangle(FillMode triangle, Matrix<?> matrix) {
        if (triangle.equals(FillMode.FULL)) {
            throw new IllegalArgumentException("The triangle must be LOWER or UPPER");
        }
        return ((triangle == FillMode.LOWER) == matrix.isColumnMajor() ? FillMode.LOWER : FillMode.UPPER).value();
    }
}
