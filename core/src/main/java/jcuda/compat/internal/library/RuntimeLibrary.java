package jcuda.compat.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jcuda.runtime.cudaError;

/** The runtime API. The version that is found first decides those of all other libraries. */
public final class RuntimeLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new RuntimeLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(
            Failure.NOT_SUPPORTED, cudaError.cudaErrorNotSupported,
            Failure.INVALID_VALUE, cudaError.cudaErrorInvalidValue,
            Failure.INVALID_HANDLE, cudaError.cudaErrorInvalidResourceHandle,
            Failure.INVALID_CONTEXT, cudaError.cudaErrorDeviceUninitialized,
            Failure.INVALID_IMAGE, cudaError.cudaErrorInvalidKernelImage,
            Failure.OUT_OF_MEMORY, cudaError.cudaErrorMemoryAllocation,
            Failure.NOT_INITIALIZED, cudaError.cudaErrorInitializationError,
            Failure.OTHER, cudaError.cudaErrorUnknown);

    @Override
    public String title() {
        return "the CUDA runtime";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libcudart.so.13", "cudart64_13.dll"),
                new FileName(12, "libcudart.so.12", "cudart64_12.dll"),
                new FileName(11, "libcudart.so.11.0", "cudart64_110.dll"));
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("cuda-cudart", "cuda_runtime"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.runtime.JCuda");
    }

    @Override
    public Optional<Replaced> replaced() {
        return Optional.of(new Replaced(
                "JCuda",
                "jcuda",
                List.of("JCudaRuntime", "JCudaDriver", "JNvrtc", "JNvPTXCompiler"),
                "jcuda-compat-core"));
    }

    @Override
    public Map<String, Allocator> allocators() {
        return Map.of(
                "cudaMalloc", new Allocator("device", 0),
                "cudaMallocPitch", new Allocator("device", 0),
                "cudaMalloc3D", new Allocator("device", 0),
                "cudaMallocHost", new Allocator("pinned", 0),
                "cudaHostAlloc", new Allocator("pinned", 0),
                "cudaMallocManaged", new Allocator("managed", 0));
    }

    @Override
    public Set<String> deallocators() {
        return Set.of("cudaFree", "cudaFreeHost");
    }
}
