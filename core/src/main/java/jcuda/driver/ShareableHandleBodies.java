package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.Pointer;
import jcuda.compat.internal.arguments.HostArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.Bounds;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerKind;

/**
 * The hand-written bodies that share physical memory with other processes. C writes a handle through a pointer, but
 * takes it back in the place of one. Here the same {@link Pointer} serves both ways: the handle is in the memory that
 * it has, or else it is its address.
 */
final class ShareableHandleBodies {
    private static final int CU_MEM_HANDLE_TYPE_FABRIC = 8;
    private static final int FABRIC_HANDLE_BYTES = 64;

    private ShareableHandleBodies() {}

    static int cuMemExportToShareableHandle(
            Pointer shared, CUmemGenericAllocationHandle allocation, int type, long flags) {
        boolean inMemory = isInMemory(shared, type);
        try (Frame frame = Frame.open()) {
            long output = inMemory
                    ? HostArguments.out(frame, "cuMemExportToShareableHandle", "shareableHandle", shared, bytesOf(type))
                    : frame.zeroed(FABRIC_HANDLE_BYTES);
            int status = Backend.DRIVER
                    .get()
                    .cuMemExportToShareableHandle(output, PointerArguments.handle(allocation), type, flags);
            if (inMemory) {
                HostArguments.store(shared, output, bytesOf(type));
            } else {
                HandleLookup.found(shared, memory().getLong(output));
            }
            return status;
        }
    }

    static int cuMemImportFromShareableHandle(CUmemGenericAllocationHandle allocation, Pointer shared, int type) {
        try (Frame frame = Frame.open()) {
            boolean inMemory = isInMemory(shared, type);
            long handle = inMemory
                    ? HostArguments.in(frame, "cuMemImportFromShareableHandle", "osHandle", shared, bytesOf(type))
                    : PointerArguments.raw(shared);
            if (inMemory && type != CU_MEM_HANDLE_TYPE_FABRIC) {
                handle = bytesOf(type) == Integer.BYTES ? memory().getInt(handle) : memory().getLong(handle);
            }
            long imported = frame.slot();
            int status = Backend.DRIVER.get().cuMemImportFromShareableHandle(imported, handle, type);
            HandleLookup.found(allocation, memory().getLong(imported));
            return status;
        }
    }

    private static boolean isInMemory(Pointer shared, int type) {
        return type == CU_MEM_HANDLE_TYPE_FABRIC
                || PointerKind.of(shared) != PointerKind.NATIVE
                || Bounds.remaining(shared) > 0;
    }

    private static int bytesOf(int type) {
        return switch (type) {
            case CUmemAllocationHandleType.CU_MEM_HANDLE_TYPE_POSIX_FILE_DESCRIPTOR -> Integer.BYTES;
            case CU_MEM_HANDLE_TYPE_FABRIC -> FABRIC_HANDLE_BYTES;
            default -> Long.BYTES;
        };
    }
}
