package jcuda.compat.blas;

/** The prototypes that the single and the double form of each routine share. */
final class Routines {
    private Routines() {}

    @FunctionalInterface
    interface Axpy {
        int call(long handle, long n, long alpha, long x, long incx, long y, long incy);
    }

    @FunctionalInterface
    interface Dot {
        int call(long handle, long n, long x, long incx, long y, long incy, long result);
    }

    @FunctionalInterface
    interface Nrm2 {
        int call(long handle, long n, long x, long incx, long result);
    }

    @FunctionalInterface
    interface Scal {
        int call(long handle, long n, long alpha, long x, long incx);
    }

    @FunctionalInterface
    interface Gemv {
        int call(
                long handle,
                int trans,
                int m,
                int n,
                long alpha,
                long a,
                int lda,
                long x,
                int incx,
                long beta,
                long y,
                int incy);
    }

    @FunctionalInterface
    interface Gemm {
        int call(
                long handle,
                int transa,
                int transb,
                int m,
                int n,
                int k,
                long alpha,
                long a,
                int lda,
                long b,
                int ldb,
                long beta,
                long c,
                int ldc);
    }

    @FunctionalInterface
    interface GemmBatched {
        int call(
                long handle,
                int transa,
                int transb,
                int m,
                int n,
                int k,
                long alpha,
                long a,
                int lda,
                long b,
                int ldb,
                long beta,
                long c,
                int ldc,
                int count);
    }

    @FunctionalInterface
    interface GemmStrided {
        int call(
                long handle,
                int transa,
                int transb,
                int m,
                int n,
                int k,
                long alpha,
                long a,
                int lda,
                long strideA,
                long b,
                int ldb,
                long strideB,
                long beta,
                long c,
                int ldc,
                long strideC,
                int count);
    }
}
