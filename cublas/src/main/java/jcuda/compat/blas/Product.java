package jcuda.compat.blas;

import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.Memory;

/** The three matrices of {@code C = alpha A B + beta C}, with shapes that agree and a column-major C. */
record Product<A>(Matrix<A> a, Matrix<A> b, Matrix<A> c) {

    static <A> Product<A> of(Matrix<A> a, Matrix<A> b, Matrix<A> c) {
        if (a.columns() != b.rows() || a.rows() != c.rows() || b.columns() != c.columns()) {
            throw new IllegalArgumentException("A " + a + " times a " + b + " does not give a " + c);
        }
        if (startTogether(c.memory(), a.memory()) || startTogether(c.memory(), b.memory())) {
            throw new IllegalArgumentException("A product cannot be written over one of its factors");
        }
        // cuBLAS writes only columns, and the transpose of a product is that of the transposes in reverse.
        return c.layout() == Layout.COLUMN_MAJOR
                ? new Product<>(a, b, c)
                : new Product<>(b.transposed(), a.transposed(), c.transposed());
    }

    List<Matrix<A>> matrices() {
        return List.of(a, b, c);
    }

    List<Memory<A>> memories() {
        return List.of(a.memory(), b.memory(), c.memory());
    }

    /** All that one batched call takes only once. */
    List<Integer> shape() {
        return matrices().stream()
                .flatMap(matrix -> Stream.of(matrix.rows(), matrix.columns(), matrix.operation(), matrix.stride()))
                .toList();
    }

    private static boolean startTogether(Memory<?> result, Memory<?> factor) {
        return result.address() == factor.address() && result.length() > 0 && factor.length() > 0;
    }
}
