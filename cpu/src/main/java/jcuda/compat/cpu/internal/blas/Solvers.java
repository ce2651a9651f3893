package jcuda.compat.cpu.internal.blas;

import static jcuda.jcublas.cublasOperation.CUBLAS_OP_N;

import java.util.function.LongFunction;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.openblas.Storage;

/** The batches of factorisations, solutions and inverses. */
final class Solvers {
    private static final int MAX_DIRECT_INVERSE = 32;

    private Solvers() {}

    @Implements("cublas{S,D,C,Z}getrfBatched")
    static void getrf(Routine call, long n, long a, long lda, long pivots, long info, long count) {
        Sizes.require("n batchSize", n, count);
        LongFunction<Operand> matrices = matrices(call, "A", a, n, n, lda, count);
        Batches.forEach(n == 0 ? 0 : count, i -> {
            Factors factors = new Factors(call, n, matrices.apply(i).resolve());
            factors.addFactoring(pivots == 0 ? 0 : Factors.ints(call, "P", pivots, i * n, n));
            if (info != 0 || pivots != 0) {
                factors.addReport(Factors.ints(call, "info", info, i, 1));
            }
        });
    }

    @Implements("cublas{S,D,C,Z}getriBatched")
    static void getri(Routine call, long n, long a, long lda, long pivots, long c, long ldc, long info, long count) {
        Sizes.require("n batchSize", n, count);
        LongFunction<Operand> matrices = matrices(call, "A", a, n, n, lda, count);
        LongFunction<Operand> inverses = matrices(call, "C", c, n, n, ldc, count);
        Batches.forEach(n == 0 ? 0 : count, i -> {
            Factors factors = new Factors(call, n, matrices.apply(i).resolve());
            factors.addReport(Factors.ints(call, "info", info, i, 1));
            factors.addInverting(factors.pivots(pivots, i), inverses.apply(i));
        });
    }

    @Implements("cublas{S,D,C,Z}matinvBatched")
    static void matinv(Routine call, long n, long a, long lda, long inverse, long ldInverse, long info, long count) {
        Sizes.require("n batchSize", n, count);
        StatusException.require(n <= MAX_DIRECT_INVERSE, "n is " + n + ", but must be at most " + MAX_DIRECT_INVERSE);
        LongFunction<Operand> matrices = matrices(call, "A", a, n, n, lda, count);
        LongFunction<Operand> inverses = matrices(call, "Ainv", inverse, n, n, ldInverse, count);
        Factors factors = new Factors(call, n, call.temporary(n, n));
        Storage pivots = Storage.plain(call.scratch(n * Integer.BYTES));
        Batches.forEach(n == 0 ? 0 : count, i -> {
            call.add(call.sibling("lacpy"), 'A', n, n, matrices.apply(i), factors.lu());
            factors.addFactoring(pivots.address());
            factors.addReport(Factors.ints(call, "info", info, i, 1));
            factors.addInverting(pivots, inverses.apply(i));
        });
    }

    @Implements("cublas{S,D,C,Z}getrsBatched")
    static void getrs(
            Routine call,
            int trans,
            long n,
            long nrhs,
            long a,
            long lda,
            long pivots,
            long b,
            long ldb,
            long info,
            long count) {
        Checks checks = new Checks(info);
        checks.argument(1, () -> FortranOptions.operation(trans));
        checks.size(2, "n", n)
                .size(3, "nrhs", nrhs)
                .leading(5, "Aarray", lda, n)
                .leading(8, "Barray", ldb, n);
        checks.size(10, "batchSize", count);
        LongFunction<Operand> matrices = matrices(call, "Aarray", a, n, n, lda, count);
        LongFunction<Operand> sides = matrices(call, "Barray", b, n, nrhs, ldb, count);
        Batches.forEach(n == 0 || nrhs == 0 ? 0 : count, i -> {
            Factors factors = new Factors(call, n, matrices.apply(i).resolve());
            factors.addSolving(FortranOptions.operation(trans), factors.pivots(pivots, i), nrhs, sides.apply(i));
        });
    }

    @Implements("cublas{S,D,C,Z}geqrfBatched")
    static void geqrf(Routine call, long m, long n, long a, long lda, long tau, long info, long count) {
        new Checks(info)
                .size(1, "m", m)
                .size(2, "n", n)
                .leading(4, "Aarray", lda, m)
                .size(7, "batchSize", count);
        LongFunction<Operand> matrices = matrices(call, "Aarray", a, m, n, lda, count);
        Batches.Entries scales = Batches.table(call, "TauArray", tau, count);
        Storage room = Storage.plain(call.temporary(1, n).address());
        Batches.forEach(m == 0 || n == 0 ? 0 : count, i -> {
            Storage scale = Storage.plain(call.elements("TauArray", scales.at(i), Math.min(m, n)));
            call.add(call.sibling("geqr2"), m, n, matrices.apply(i), scale, room, Factors.unusedInfo(call));
        });
    }

    @Implements("cublas{S,D,C,Z}gelsBatched")
    static void gels(
            Routine call,
            int trans,
            long m,
            long n,
            long nrhs,
            long a,
            long lda,
            long c,
            long ldc,
            long info,
            long infos,
            long count) {
        Checks checks = new Checks(info).size(1, "m", m).size(2, "nrhs", nrhs).size(3, "n", n);
        checks.leading(5, "Aarray", lda, m).leading(7, "Carray", ldc, m).size(8, "batchSize", count);
        if (m == 0 || n == 0 || count == 0) {
            return;
        }
        if (trans != CUBLAS_OP_N || m < n) {
            throw Status.NOT_SUPPORTED.because("cuBLAS solves only untransposed systems with m >= n");
        }
        LongFunction<Operand> matrices = matrices(call, "Aarray", a, m, n, lda, count);
        LongFunction<Operand> sides = matrices(call, "Carray", c, m, nrhs, ldc, count);
        Storage room = Storage.plain(call.temporary(1, Math.max(n, nrhs)).address());
        Storage scales = Storage.plain(call.temporary(1, n).address());
        Storage unused = Factors.unusedInfo(call);
        boolean complex = call.precision().isComplex();
        Batches.forEach(count, i -> {
            Storage qr = matrices.apply(i).resolve();
            Operand side = sides.apply(i);
            call.add(call.sibling("geqr2"), m, n, qr, scales, room, unused);
            call.add(
                    call.sibling(complex ? "unm2r" : "orm2r"),
                    'L',
                    complex ? 'C' : 'T',
                    m,
                    nrhs,
                    n,
                    qr,
                    scales,
                    side,
                    room,
                    unused);
            call.add(call.sibling("trsm"), 'L', 'U', 'N', 'N', n, nrhs, call.constant(1), qr, side);
            if (infos != 0) {
                new Factors(call, n, qr).addReport(Factors.ints(call, "devInfoArray", infos, i, 1));
            }
        });
    }

    private static LongFunction<Operand> matrices(
            Routine call, String name, long table, long rows, long cols, long ld, long count) {
        Sizes.requireLeading(name, Sizes.lenient(ld, rows), rows);
        Batches.Entries entries = Batches.table(call, name, table, count);
        return i -> call.matrix(name, entries.at(i), rows, cols, ld);
    }

    /** The checks of a routine that tells the host which argument is wrong, by the number that cuBLAS gives it. */
    private record Checks(long info) {
        Checks {
            Host.putInt(info, 0);
        }

        Checks size(int number, String name, long value) {
            return argument(number, () -> Sizes.require(name, value));
        }

        Checks leading(int number, String matrix, long ld, long rows) {
            return argument(number, () -> Sizes.requireLeading(matrix, ld, rows));
        }

        Checks argument(int number, Runnable check) {
            try {
                check.run();
                return this;
            } catch (StatusException failure) {
                Host.putInt(info, -number);
                throw failure;
            }
        }
    }
}
