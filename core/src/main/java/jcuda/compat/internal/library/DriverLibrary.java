package jcuda.compat.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Set;
import jcuda.driver.CUresult;

/** The driver API. It comes with NVIDIA's driver, and has a search of its own. */
public final class DriverLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new DriverLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(
            Failure.NOT_SUPPORTED, CUresult.CUDA_ERROR_NOT_SUPPORTED,
            Failure.INVALID_VALUE, CUresult.CUDA_ERROR_INVALID_VALUE,
            Failure.INVALID_HANDLE, CUresult.CUDA_ERROR_INVALID_HANDLE,
            Failure.INVALID_CONTEXT, CUresult.CUDA_ERROR_INVALID_CONTEXT,
            Failure.INVALID_IMAGE, CUresult.CUDA_ERROR_INVALID_IMAGE,
            Failure.OUT_OF_MEMORY, CUresult.CUDA_ERROR_OUT_OF_MEMORY,
            Failure.NOT_INITIALIZED, CUresult.CUDA_ERROR_NOT_INITIALIZED,
            Failure.OTHER, CUresult.CUDA_ERROR_UNKNOWN);

    @Override
    public String title() {
        return "NVIDIA driver";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.driver.JCudaDriver");
    }

    @Override
    public Map<String, Allocator> allocators() {
        return Map.of(
                "cuMemAlloc_v2", new Allocator("device", 0),
                "cuMemAllocPitch_v2", new Allocator("device", 0),
                "cuMemAllocAsync", new Allocator("device", 0),
                "cuMemAllocFromPoolAsync", new Allocator("device", 0),
                "cuMemAllocHost_v2", new Allocator("pinned", 0),
                "cuMemHostAlloc", new Allocator("pinned", 0),
                "cuMemAllocManaged", new Allocator("managed", 0));
    }

    @Override
    public Set<String> deallocators() {
        return Set.of("cuMemFree_v2", "cuMemFreeHost", "cuMemFreeAsync");
    }
}
