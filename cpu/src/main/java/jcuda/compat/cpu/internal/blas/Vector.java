package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.openblas.Storage;

/**
 * A vector of level 1, whose length and increment may need 64 bits. OpenBLAS gets it in pieces, which also keeps long
 * sums about as accurate as a GPU's.
 *
 * @param storage the lowest address, which with a negative increment is that of the last element
 */
record Vector(long storage, long length, long increment, int elementBytes) {
    private static final long PIECE_SPAN = 1 << 18;

    /** Works on the elements that start at an index. */
    @FunctionalInterface
    interface Action {
        void run(long from, long count);
    }

    static Vector of(Routine call, String name, long address, long length, long increment) {
        long storage = call.elements(name, address, Sizes.span(length, increment));
        return new Vector(
                storage, length, length > 1 ? increment : 1, call.precision().bytes());
    }

    /** Runs the action on pieces that suit this vector and another of its length. */
    void inPieces(Vector other, Action action) {
        long widest = Math.max(Math.max(Math.abs(increment), Math.abs(other.increment)), 1);
        long count = Math.max(PIECE_SPAN / widest, 1);
        for (long from = 0; from < length; from += count) {
            action.run(from, Math.min(count, length - from));
        }
    }

    void inPieces(Action action) {
        inPieces(this, action);
    }

    Storage piece(long from, long count) {
        long lowest = increment < 0 ? length - from - count : from;
        return Storage.strided(storage + lowest * Math.abs(increment) * elementBytes, count > 1 ? increment : 1);
    }
}
