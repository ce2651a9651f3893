package jcuda.compat.sparse.internal.arguments;

import static jcuda.driver.CUstream_flags.CU_STREAM_NON_BLOCKING;

import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleStreams;
import jcuda.compat.internal.pointer.PointerFields;
import jcuda.compat.internal.stream.StreamQueries;
import jcuda.compat.sparse.internal.api.CusparseApi;
import jcuda.compat.sparse.internal.backend.CusparseBackend;
import jcuda.jcusparse.cusparseHandle;

/** For {@code csrcolor}, which crashes or hangs on a non-blocking stream, also when a C program calls it. */
public final class BlockingStreams {
    private BlockingStreams() {}

    /** Moves a handle whose stream is non-blocking to the default stream, in order, until the frame closes. */
    public static void use(Frame frame, cusparseHandle handle) {
        long stream = HandleStreams.streamOf(handle);
        if (stream == 0 || !isNonBlocking(stream) || StreamQueries.isCapturing(stream)) {
            return;
        }
        CusparseApi api = CusparseBackend.API.get();
        long value = PointerFields.handle(handle);
        StreamQueries.await(stream);
        api.cusparseSetStream(value, 0);
        frame.defer(() -> {
            StreamQueries.await(0);
            api.cusparseSetStream(value, stream);
        });
    }

    private static boolean isNonBlocking(long stream) {
        return (Queries.ask((driver, flags) -> driver.cuStreamGetFlags(stream, flags), 0) & CU_STREAM_NON_BLOCKING)
                != 0;
    }
}
