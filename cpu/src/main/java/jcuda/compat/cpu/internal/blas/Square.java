package jcuda.compat.cpu.internal.blas;

import java.util.List;

/**
 * One triangle of a square matrix, in any of BLAS's three forms of storage.
 *
 * @param sizes the order, and for a band its width
 */
record Square(List<Long> sizes, Operand elements) {
    static Square full(Routine call, long address, long n, long lda) {
        Sizes.require("n", n);
        return new Square(List.of(n), call.square("A", address, n, lda));
    }

    static Square band(Routine call, long address, long n, long k, long lda) {
        Sizes.require("n k", n, k);
        return new Square(List.of(n, k), call.partlyUsed("A", address, k + 1, n, lda));
    }

    static Square packed(Routine call, long address, long n) {
        Sizes.require("n", n);
        return new Square(List.of(n), call.packed("AP", address, n));
    }

    long order() {
        return sizes.get(0);
    }
}
