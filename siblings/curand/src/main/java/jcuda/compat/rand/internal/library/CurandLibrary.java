package jcuda.compat.rand.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.NativeLibrary;
import jcuda.jcurand.curandStatus;

/** NVIDIA's random numbers. */
public final class CurandLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new CurandLibrary();

    private static final Map<Failure, Integer> STATUSES = Map.of(
            Failure.NOT_SUPPORTED,
            curandStatus.CURAND_STATUS_TYPE_ERROR,
            Failure.INVALID_VALUE,
            curandStatus.CURAND_STATUS_OUT_OF_RANGE,
            Failure.INVALID_HANDLE,
            curandStatus.CURAND_STATUS_NOT_INITIALIZED,
            Failure.OUT_OF_MEMORY,
            curandStatus.CURAND_STATUS_ALLOCATION_FAILED,
            Failure.NOT_INITIALIZED,
            curandStatus.CURAND_STATUS_INITIALIZATION_FAILED,
            Failure.OTHER,
            curandStatus.CURAND_STATUS_LAUNCH_FAILURE);

    @Override
    public String title() {
        return "cuRAND";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libcurand.so.10", "curand64_10.dll"),
                new FileName(12, "libcurand.so.10", "curand64_10.dll"),
                new FileName(11, "libcurand.so.10", "curand64_10.dll"));
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("libcurand", "curand"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.jcurand.JCurand");
    }

    @Override
    public Optional<Replaced> replaced() {
        return Optional.of(new Replaced("JCurand", "jcurand", List.of("JCurand"), "jcuda-compat-curand"));
    }

    @Override
    public Optional<String> propertyFunction() {
        return Optional.of("curandGetProperty");
    }

    @Override
    public Optional<String> cpuArtifact() {
        return Optional.of("jcuda-compat-cpu-siblings");
    }
}
