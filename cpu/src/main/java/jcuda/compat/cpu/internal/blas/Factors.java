package jcuda.compat.cpu.internal.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.LongToDoubleFunction;
import java.util.stream.LongStream;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.openblas.OpenBlas;
import jcuda.compat.cpu.internal.openblas.Storage;

/** The LU factors of one matrix, and what is done with them. */
record Factors(Routine call, long n, Storage lu) {
    /** A place for the status of a LAPACK routine that cannot fail once its arguments are checked. */
    static Storage unusedInfo(Routine call) {
        return Storage.plain(call.scratch(Integer.BYTES));
    }

    /**
     * Replaces the matrix by its factors. LAPACK's getrf cannot do without exchanges of rows, and among complex numbers
     * it picks other pivots than cuBLAS.
     *
     * @param pivots where the exchanges go, or 0 if there are to be none
     */
    void addFactoring(long pivots) {
        ElementType precision = call.precision();
        Storage one = call.constant(1);
        Storage minusOne = call.constant(-1);
        call.add(() -> {
            for (long j = 0; j < n; j++) {
                if (pivots != 0) {
                    long pivot = largestInColumn(j);
                    memory().putInt(pivots + j * Integer.BYTES, (int) pivot + 1);
                    OpenBlas.run(call.sibling("swap"), n, from(j, 0), from(pivot, 0));
                }
                long rest = n - 1 - j;
                if (rest > 0 && !precision.isZero(from(j, j).address())) {
                    Storage below = Storage.strided(from(j + 1, j).address(), 1);
                    OpenBlas.run(call.sibling("trsm"), 'R', 'U', 'N', 'N', rest, 1, one, from(j, j), from(j + 1, j));
                    String subtract = call.sibling(precision.isComplex() ? "geru" : "ger");
                    OpenBlas.run(subtract, rest, rest, minusOne, below, from(j, j + 1), from(j + 1, j + 1));
                }
            }
        });
    }

    /** Stores the place of the first zero on the diagonal, counted from 1, or 0 if the matrix is not singular. */
    void addReport(long info) {
        ElementType precision = call.precision();
        call.add(() -> memory().putInt(info, (int) LongStream.rangeClosed(1, n)
                .filter(place -> precision.isZero(from(place - 1, place - 1).address()))
                .findFirst()
                .orElse(0)));
    }

    /** Replaces the right-hand sides by the solutions. */
    void addSolving(char op, Storage pivots, long columns, Operand sides) {
        call.add(call.sibling("getrs"), op, n, columns, lu, pivots, sides, unusedInfo(call));
    }

    void addInverting(Storage pivots, Operand inverse) {
        call.add(call.sibling("laset"), 'A', n, n, call.constant(0), call.constant(1), inverse);
        addSolving('N', pivots, n, inverse);
    }

    /** A checked copy of an entry's pivots, which OpenBLAS would follow anywhere. Without any, no row moves. */
    Storage pivots(long address, long entry) {
        long given = address == 0 ? 0 : ints(call, "the pivots", address, entry * n, n);
        long copy = call.scratch(n * Integer.BYTES);
        for (long row = 0; row < n; row++) {
            int pivot = given == 0 ? (int) row + 1 : memory().getInt(given + row * Integer.BYTES);
            memory().putInt(copy + row * Integer.BYTES, StatusException.requireWithin("a pivot", pivot, 1, (int) n));
        }
        return Storage.plain(copy);
    }

    /** Returns where the CPU finds some of the ints in device memory. */
    static long ints(Routine call, String name, long address, long first, long count) {
        return call.device(name, address, first + count, Integer.BYTES) + first * Integer.BYTES;
    }

    /** The first row from the diagonal down whose element has the greatest modulus. */
    private long largestInColumn(long col) {
        LongToDoubleFunction modulus = row -> {
            long element = from(row, col).address();
            return Math.hypot(call.precision().get(element), call.precision().getImaginary(element));
        };
        return LongStream.range(col, n)
                .reduce(col, (best, row) -> modulus.applyAsDouble(row) > modulus.applyAsDouble(best) ? row : best);
    }

    /** The part of the matrix that has its corner here. */
    private Storage from(long row, long col) {
        long ld = lu.stride().orElseThrow();
        return Storage.strided(
                lu.address() + (row + col * ld) * call.precision().bytes(), ld);
    }
}
