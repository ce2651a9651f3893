package jcuda.compat.cpu.internal.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.LongConsumer;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** The batches of products and of triangular solutions. */
final class Batches {
    /** Gives the address of an operand in an entry of the batch. */
    @FunctionalInterface
    interface Entries {
        long at(long index);
    }

    private Batches() {}

    @Implements("cublas{S,D,C,Z}gemvBatched")
    static void gemv(
            Routine call,
            int trans,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long x,
            long incx,
            long beta,
            long y,
            long incy,
            long count) {
        Entries as = table(call, "Aarray", a, count);
        Entries xs = table(call, "xarray", x, count);
        Entries ys = table(call, "yarray", y, count);
        each(
                call,
                "gemv",
                count,
                i -> MatrixVector.gemv(call, trans, m, n, alpha, as.at(i), lda, xs.at(i), incx, beta, ys.at(i), incy));
    }

    @Implements("cublas{S,D,C,Z}gemvStridedBatched")
    static void gemvStrided(
            Routine call,
            int trans,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long strideA,
            long x,
            long incx,
            long strideX,
            long beta,
            long y,
            long incy,
            long strideY,
            long count) {
        Entries as = strided(call, a, strideA);
        Entries xs = strided(call, x, strideX);
        Entries ys = strided(call, y, strideY);
        each(
                call,
                "gemv",
                count,
                i -> MatrixVector.gemv(call, trans, m, n, alpha, as.at(i), lda, xs.at(i), incx, beta, ys.at(i), incy));
    }

    @Implements("cublas{Sgemm,Dgemm,Cgemm,Cgemm3m,Zgemm}Batched")
    static void gemm(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            long lda,
            long b,
            long ldb,
            long beta,
            long c,
            long ldc,
            long count) {
        Entries as = table(call, "Aarray", a, count);
        Entries bs = table(call, "Barray", b, count);
        Entries cs = table(call, "Carray", c, count);
        each(
                call,
                "gemm",
                count,
                i -> Level3.gemm(
                        call, transa, transb, m, n, k, alpha, as.at(i), lda, bs.at(i), ldb, beta, cs.at(i), ldc));
    }

    @Implements("cublas{Sgemm,Dgemm,Cgemm,Cgemm3m,Zgemm}StridedBatched")
    static void gemmStrided(
            Routine call,
            int transa,
            int transb,
            long m,
            long n,
            long k,
            long alpha,
            long a,
            long lda,
            long strideA,
            long b,
            long ldb,
            long strideB,
            long beta,
            long c,
            long ldc,
            long strideC,
            long count) {
        Entries as = strided(call, a, strideA);
        Entries bs = strided(call, b, strideB);
        Entries cs = strided(call, c, strideC);
        each(
                call,
                "gemm",
                count,
                i -> Level3.gemm(
                        call, transa, transb, m, n, k, alpha, as.at(i), lda, bs.at(i), ldb, beta, cs.at(i), ldc));
    }

    @Implements("cublas{S,D,C,Z}trsmBatched")
    static void trsm(
            Routine call,
            int side,
            int uplo,
            int trans,
            int diag,
            long m,
            long n,
            long alpha,
            long a,
            long lda,
            long b,
            long ldb,
            long count) {
        Entries as = table(call, "A", a, count);
        Entries bs = table(call, "B", b, count);
        each(
                call,
                "trsm",
                count,
                i -> Level3.trsm(call, side, uplo, trans, diag, m, n, alpha, as.at(i), lda, bs.at(i), ldb));
    }

    /** A table of addresses in device memory. */
    static Entries table(Routine call, String name, long address, long count) {
        return index -> {
            if (call.isRehearsing()) {
                return 0;
            }
            long entries = call.device(name, address, count, Long.BYTES);
            call.awaitStream();
            return memory().getLong(entries + index * Long.BYTES);
        };
    }

    /** Runs a body for each entry. A failure says which one it is about. */
    static void forEach(long count, LongConsumer entry) {
        for (long i = 0; i < count; i++) {
            try {
                entry.accept(i);
            } catch (StatusException failure) {
                throw failure.status().because("in entry " + i + " of the batch, " + failure.explanation());
            }
        }
    }

    private static Entries strided(Routine call, long first, long stride) {
        return index -> first + index * stride * call.precision().bytes();
    }

    private static void each(Routine call, String stem, long count, LongConsumer entry) {
        Sizes.require("batchCount", count);
        if (call.as(call.sibling(stem)).rehearse(() -> entry.accept(0))) {
            forEach(count, entry);
        }
    }
}
