package jcuda.compat.sparse.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.JitLinkLibrary;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.jcusparse.cusparseStatus;

/** NVIDIA's sparse linear algebra. */
public final class CusparseLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new CusparseLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(
            Failure.NOT_SUPPORTED,
            cusparseStatus.CUSPARSE_STATUS_NOT_SUPPORTED,
            Failure.INVALID_VALUE,
            cusparseStatus.CUSPARSE_STATUS_INVALID_VALUE,
            Failure.INVALID_HANDLE,
            cusparseStatus.CUSPARSE_STATUS_INVALID_VALUE,
            Failure.OUT_OF_MEMORY,
            cusparseStatus.CUSPARSE_STATUS_ALLOC_FAILED,
            Failure.NOT_INITIALIZED,
            cusparseStatus.CUSPARSE_STATUS_NOT_INITIALIZED,
            Failure.OTHER,
            cusparseStatus.CUSPARSE_STATUS_EXECUTION_FAILED);

    @Override
    public String title() {
        return "cuSPARSE";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libcusparse.so.12", "cusparse64_12.dll"),
                new FileName(12, "libcusparse.so.12", "cusparse64_12.dll"),
                new FileName(11, "libcusparse.so.11", "cusparse64_11.dll"));
    }

    @Override
    public List<NativeLibrary> dependencies() {
        return List.of(JitLinkLibrary.INSTANCE);
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("libcusparse", "cusparse"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.jcusparse.JCusparse");
    }

    @Override
    public Optional<Replaced> replaced() {
        return Optional.of(new Replaced("JCusparse", "jcusparse", List.of("JCusparse"), "jcuda-compat-cusparse"));
    }

    @Override
    public Optional<String> propertyFunction() {
        return Optional.of("cusparseGetProperty");
    }

    @Override
    public Optional<String> cpuArtifact() {
        return Optional.of("jcuda-compat-cpu-siblings");
    }
}
