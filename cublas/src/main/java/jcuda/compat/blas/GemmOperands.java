package jcuda.compat.blas;

import java.util.List;
import java.util.stream.Stream;

/** The three matrices of {@code C = alpha A B + beta C}, with shapes that agree. */
record GemmOperands(Matrix<?> a, Matrix<?> b, Matrix<?> c) {
    GemmOperands {
        if (a.columns() != b.rows() || a.rows() != c.rows() || b.columns() != c.columns()) {
            throw new IllegalArgumentException("A " + a + " times a " + b + " does not give a " + c);
        }
    }

    /** The transpose of a product is that of the transposes in reverse. */
    GemmOperands withColumnMajorResult() {
        return c.isColumnMajor() ? this : new GemmOperands(b.transposed(), a.transposed(), c.transposed());
    }

    Stream<Matrix<?>> matrices() {
        return Stream.of(a, b, c);
    }

    /** All that one batched call takes only once. */
    List<Integer> shape() {
        return matrices()
                .flatMap(matrix -> Stream.of(matrix.rows(), matrix.columns(), matrix.operation(), matrix.stride()))
                .toList();
    }
}
