package jcuda.compat.cpu.siblings.internal.call;

import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_DEVICE;
import static jcuda.jcusparse.cusparsePointerMode.CUSPARSE_POINTER_MODE_HOST;

import jcuda.compat.cpu.internal.device.CpuStream;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;

/** A handle of cuSPARSE or cuSOLVER, and the functions that make, end and set one. */
public final class LibraryHandle {
    static final HandleTable<LibraryHandle> HANDLES = new HandleTable<>("handle", Status.NOT_INITIALIZED);

    private final StreamChoice stream = new StreamChoice();
    private volatile int pointerMode;

    CpuStream stream() {
        return stream.get();
    }

    boolean hasScalarsOnDevice() {
        return pointerMode == CUSPARSE_POINTER_MODE_DEVICE;
    }

    @Implements({"cusparseCreate", "cusolverDnCreate"})
    static void create(long handle) {
        Host.putLong(handle, HANDLES.add(new LibraryHandle()));
    }

    @Implements({"cusparseDestroy", "cusolverDnDestroy"})
    static void destroy(long handle) {
        HANDLES.remove(handle);
    }

    @Implements({"cusparseSetStream", "cusolverDnSetStream"})
    static void setStream(LibraryHandle handle, long stream) {
        handle.stream.set(stream);
    }

    @Implements({"cusparseGetStream", "cusolverDnGetStream"})
    static void getStream(LibraryHandle handle, long stream) {
        Host.putLong(stream, handle.stream.handle());
    }

    @Implements("cusparseSetPointerMode")
    static void setPointerMode(LibraryHandle handle, int mode) {
        handle.pointerMode = StatusException.requireWithin(
                "the mode", mode, CUSPARSE_POINTER_MODE_HOST, CUSPARSE_POINTER_MODE_DEVICE);
    }

    @Implements("cusparseGetPointerMode")
    static void getPointerMode(LibraryHandle handle, long mode) {
        Host.putInt(mode, handle.pointerMode);
    }
}
