package jcuda.compat.blas.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.jcublas.cublasStatus;

/** NVIDIA's dense linear algebra, with and without handles. */
public final class CublasLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new CublasLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(
            Failure.NOT_SUPPORTED, cublasStatus.CUBLAS_STATUS_NOT_SUPPORTED,
            Failure.INVALID_VALUE, cublasStatus.CUBLAS_STATUS_INVALID_VALUE,
            Failure.INVALID_HANDLE, cublasStatus.CUBLAS_STATUS_NOT_INITIALIZED,
            Failure.OUT_OF_MEMORY, cublasStatus.CUBLAS_STATUS_ALLOC_FAILED,
            Failure.NOT_INITIALIZED, cublasStatus.CUBLAS_STATUS_NOT_INITIALIZED,
            Failure.OTHER, cublasStatus.CUBLAS_STATUS_EXECUTION_FAILED);

    @Override
    public String title() {
        return "cuBLAS";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libcublas.so.13", "cublas64_13.dll"),
                new FileName(12, "libcublas.so.12", "cublas64_12.dll"),
                new FileName(11, "libcublas.so.11", "cublas64_11.dll"));
    }

    @Override
    public List<FileName> companionFiles() {
        return List.of(
                new FileName(13, "libcublasLt.so.13", "cublasLt64_13.dll"),
                new FileName(12, "libcublasLt.so.12", "cublasLt64_12.dll"),
                new FileName(11, "libcublasLt.so.11", "cublasLt64_11.dll"));
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("libcublas", "cublas"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.jcublas.JCublas2", "jcuda.jcublas.JCublas");
    }

    @Override
    public Optional<Replaced> replaced() {
        return Optional.of(new Replaced("JCublas", "jcublas", List.of("JCublas", "JCublas2"), "jcuda-compat-cublas"));
    }

    @Override
    public Optional<String> propertyFunction() {
        return Optional.of("cublasGetProperty");
    }

    @Override
    public Map<String, Allocator> allocators() {
        return Map.of("cublasAlloc", new Allocator("device", 2));
    }

    @Override
    public Set<String> deallocators() {
        return Set.of("cublasFree");
    }

    @Override
    public boolean isEssential() {
        return true;
    }

    @Override
    public Optional<SelfTest> selfTest() {
        return Optional.of(new SelfTest("a dot product", "jcuda.compat.blas.internal.selftest.DotProduct"));
    }
}
