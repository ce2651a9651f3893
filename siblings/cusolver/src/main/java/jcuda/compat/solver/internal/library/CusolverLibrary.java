package jcuda.compat.solver.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import jcuda.compat.blas.internal.library.CublasLibrary;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.compat.sparse.internal.library.CusparseLibrary;
import jcuda.jcusolver.cusolverStatus;

/** NVIDIA's solvers for one GPU. */
public final class CusolverLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new CusolverLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(
            Failure.NOT_SUPPORTED,
            cusolverStatus.CUSOLVER_STATUS_NOT_SUPPORTED,
            Failure.INVALID_VALUE,
            cusolverStatus.CUSOLVER_STATUS_INVALID_VALUE,
            Failure.INVALID_HANDLE,
            cusolverStatus.CUSOLVER_STATUS_NOT_INITIALIZED,
            Failure.OUT_OF_MEMORY,
            cusolverStatus.CUSOLVER_STATUS_ALLOC_FAILED,
            Failure.NOT_INITIALIZED,
            cusolverStatus.CUSOLVER_STATUS_NOT_INITIALIZED,
            Failure.OTHER,
            cusolverStatus.CUSOLVER_STATUS_EXECUTION_FAILED);

    @Override
    public String title() {
        return "cuSOLVER";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libcusolver.so.12", "cusolver64_12.dll"),
                new FileName(12, "libcusolver.so.11", "cusolver64_11.dll"),
                new FileName(11, "libcusolver.so.11", "cusolver64_11.dll"));
    }

    @Override
    public List<NativeLibrary> dependencies() {
        return List.of(CublasLibrary.INSTANCE, CusparseLibrary.INSTANCE);
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("libcusolver", "cusolver"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of(
                "jcuda.jcusolver.JCusolver",
                "jcuda.jcusolver.JCusolverDn",
                "jcuda.jcusolver.JCusolverSp",
                "jcuda.jcusolver.JCusolverRf");
    }

    @Override
    public Optional<Replaced> replaced() {
        return Optional.of(new Replaced("JCusolver", "jcusolver", List.of("JCusolver"), "jcuda-compat-cusolver"));
    }

    @Override
    public Optional<String> propertyFunction() {
        return Optional.of("cusolverGetProperty");
    }

    @Override
    public Optional<String> cpuArtifact() {
        return Optional.of("jcuda-compat-cpu-siblings");
    }
}
