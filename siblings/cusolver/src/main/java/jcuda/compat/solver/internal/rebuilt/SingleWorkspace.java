package jcuda.compat.solver.internal.rebuilt;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.solver.internal.api.CusolverDnApi;
import jcuda.compat.solver.internal.arguments.HostWorkspaces;
import jcuda.compat.solver.internal.backend.CusolverDnBackend;

/** The first routines with 64-bit sizes. Their successors take a second workspace, on the host, which these supply. */
public final class SingleWorkspace {
    @FunctionalInterface
    private interface SizeQuery {
        int ask(long onDevice, long onHost);
    }

    @FunctionalInterface
    private interface Routine {
        int run(long hostWorkspace, long bytes);
    }

    private SingleWorkspace() {}

    public static int potrfBufferSize(
            long handle, long params, int uplo, long n, int typeA, long a, long lda, int compute, long size) {
        return deviceSize(
                size,
                (device, host) -> api().cusolverDnXpotrf_bufferSize(
                                handle, params, uplo, n, typeA, a, lda, compute, device, host));
    }

    public static int potrf(
            long handle,
            long params,
            int uplo,
            long n,
            int typeA,
            long a,
            long lda,
            int compute,
            long work,
            long workBytes,
            long info) {
        return run(
                handle,
                (device, host) -> api().cusolverDnXpotrf_bufferSize(
                                handle, params, uplo, n, typeA, a, lda, compute, device, host),
                (host, bytes) -> api().cusolverDnXpotrf(
                                handle, params, uplo, n, typeA, a, lda, compute, work, workBytes, host, bytes, info));
    }

    public static int potrs(
            long handle,
            long params,
            int uplo,
            long n,
            long nrhs,
            int typeA,
            long a,
            long lda,
            int typeB,
            long b,
            long ldb,
            long info) {
        return api().cusolverDnXpotrs(handle, params, uplo, n, nrhs, typeA, a, lda, typeB, b, ldb, info);
    }

    public static int geqrfBufferSize(
            long handle,
            long params,
            long m,
            long n,
            int typeA,
            long a,
            long lda,
            int typeTau,
            long tau,
            int compute,
            long size) {
        return deviceSize(
                size,
                (device, host) -> api().cusolverDnXgeqrf_bufferSize(
                                handle, params, m, n, typeA, a, lda, typeTau, tau, compute, device, host));
    }

    public static int geqrf(
            long handle,
            long params,
            long m,
            long n,
            int typeA,
            long a,
            long lda,
            int typeTau,
            long tau,
            int compute,
            long work,
            long workBytes,
            long info) {
        return run(
                handle,
                (device, host) -> api().cusolverDnXgeqrf_bufferSize(
                                handle, params, m, n, typeA, a, lda, typeTau, tau, compute, device, host),
                (host, bytes) -> api().cusolverDnXgeqrf(
                                handle, params, m, n, typeA, a, lda, typeTau, tau, compute, work, workBytes, host,
                                bytes, info));
    }

    public static int getrfBufferSize(
            long handle, long params, long m, long n, int typeA, long a, long lda, int compute, long size) {
        return deviceSize(
                size,
                (device, host) ->
                        api().cusolverDnXgetrf_bufferSize(handle, params, m, n, typeA, a, lda, compute, device, host));
    }

    public static int getrf(
            long handle,
            long params,
            long m,
            long n,
            int typeA,
            long a,
            long lda,
            long pivots,
            int compute,
            long work,
            long workBytes,
            long info) {
        return run(
                handle,
                (device, host) ->
                        api().cusolverDnXgetrf_bufferSize(handle, params, m, n, typeA, a, lda, compute, device, host),
                (host, bytes) -> api().cusolverDnXgetrf(
                                handle, params, m, n, typeA, a, lda, pivots, compute, work, workBytes, host, bytes,
                                info));
    }

    public static int getrs(
            long handle,
            long params,
            int trans,
            long n,
            long nrhs,
            int typeA,
            long a,
            long lda,
            long pivots,
            int typeB,
            long b,
            long ldb,
            long info) {
        return api().cusolverDnXgetrs(handle, params, trans, n, nrhs, typeA, a, lda, pivots, typeB, b, ldb, info);
    }

    public static int syevdBufferSize(
            long handle,
            long params,
            int jobz,
            int uplo,
            long n,
            int typeA,
            long a,
            long lda,
            int typeW,
            long w,
            int compute,
            long size) {
        return deviceSize(
                size,
                (device, host) -> api().cusolverDnXsyevd_bufferSize(
                                handle, params, jobz, uplo, n, typeA, a, lda, typeW, w, compute, device, host));
    }

    public static int syevd(
            long handle,
            long params,
            int jobz,
            int uplo,
            long n,
            int typeA,
            long a,
            long lda,
            int typeW,
            long w,
            int compute,
            long work,
            long workBytes,
            long info) {
        return run(
                handle,
                (device, host) -> api().cusolverDnXsyevd_bufferSize(
                                handle, params, jobz, uplo, n, typeA, a, lda, typeW, w, compute, device, host),
                (host, bytes) -> api().cusolverDnXsyevd(
                                handle, params, jobz, uplo, n, typeA, a, lda, typeW, w, compute, work, workBytes, host,
                                bytes, info));
    }

    public static int syevdxBufferSize(
            long handle,
            long params,
            int jobz,
            int range,
            int uplo,
            long n,
            int typeA,
            long a,
            long lda,
            long vl,
            long vu,
            long il,
            long iu,
            long found,
            int typeW,
            long w,
            int compute,
            long size) {
        return deviceSize(
                size,
                (device, host) -> api().cusolverDnXsyevdx_bufferSize(
                                handle, params, jobz, range, uplo, n, typeA, a, lda, vl, vu, il, iu, found, typeW, w,
                                compute, device, host));
    }

    public static int syevdx(
            long handle,
            long params,
            int jobz,
            int range,
            int uplo,
            long n,
            int typeA,
            long a,
            long lda,
            long vl,
            long vu,
            long il,
            long iu,
            long found,
            int typeW,
            long w,
            int compute,
            long work,
            long workBytes,
            long info) {
        return run(
                handle,
                (device, host) -> api().cusolverDnXsyevdx_bufferSize(
                                handle, params, jobz, range, uplo, n, typeA, a, lda, vl, vu, il, iu, found, typeW, w,
                                compute, device, host),
                (host, bytes) -> api().cusolverDnXsyevdx(
                                handle, params, jobz, range, uplo, n, typeA, a, lda, vl, vu, il, iu, found, typeW, w,
                                compute, work, workBytes, host, bytes, info));
    }

    public static int gesvdBufferSize(
            long handle,
            long params,
            int jobu,
            int jobvt,
            long m,
            long n,
            int typeA,
            long a,
            long lda,
            int typeS,
            long s,
            int typeU,
            long u,
            long ldu,
            int typeVt,
            long vt,
            long ldvt,
            int compute,
            long size) {
        return deviceSize(
                size,
                (device, host) -> api().cusolverDnXgesvd_bufferSize(
                                handle, params, jobu, jobvt, m, n, typeA, a, lda, typeS, s, typeU, u, ldu, typeVt, vt,
                                ldvt, compute, device, host));
    }

    public static int gesvd(
            long handle,
            long params,
            int jobu,
            int jobvt,
            long m,
            long n,
            int typeA,
            long a,
            long lda,
            int typeS,
            long s,
            int typeU,
            long u,
            long ldu,
            int typeVt,
            long vt,
            long ldvt,
            int compute,
            long work,
            long workBytes,
            long info) {
        return run(
                handle,
                (device, host) -> api().cusolverDnXgesvd_bufferSize(
                                handle, params, jobu, jobvt, m, n, typeA, a, lda, typeS, s, typeU, u, ldu, typeVt, vt,
                                ldvt, compute, device, host),
                (host, bytes) -> api().cusolverDnXgesvd(
                                handle, params, jobu, jobvt, m, n, typeA, a, lda, typeS, s, typeU, u, ldu, typeVt, vt,
                                ldvt, compute, work, workBytes, host, bytes, info));
    }

    private static int deviceSize(long size, SizeQuery query) {
        try (Frame frame = Frame.open()) {
            return query.ask(size, frame.slot());
        }
    }

    private static int run(long handle, SizeQuery query, Routine routine) {
        try (Frame frame = Frame.open()) {
            long size = frame.slot();
            int status = query.ask(frame.slot(), size);
            if (status != 0) {
                return status;
            }
            long bytes = memory().getLong(size);
            HandleStreams.Getter stream = api()::cusolverDnGetStream;
            return routine.run(HostWorkspaces.temporary(frame, stream.ask(frame, handle), bytes), bytes);
        }
    }

    private static CusolverDnApi api() {
        return CusolverDnBackend.API.get();
    }
}
