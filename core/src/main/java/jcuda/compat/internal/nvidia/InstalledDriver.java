package jcuda.compat.internal.nvidia;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUresult.CUDA_SUCCESS;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.discovery.Discovery;
import jcuda.compat.internal.discovery.DriverLimits;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * The limits of this machine's driver, or none without one. It never calls {@code cuInit}, because a program can tell
 * whether that has been called.
 */
public final class InstalledDriver implements DriverLimits {
    /** The oldest compute capability that CUDA 13 supports, as ten times the major number plus the minor one. */
    private static final int OLDEST_GPU_OF_CUDA_13 = 75;

    /** Release 580, the driver of CUDA 13.0, is the last for Maxwell, Pascal and Volta. */
    private static final int LAST_DRIVER_FOR_OLD_GPUS = 13_000;

    private final @Nullable DriverApi driver;
    private final int version;

    InstalledDriver(@Nullable DriverApi driver) {
        this.driver = driver;
        this.version = driver == null ? Integer.MAX_VALUE : versionOf(driver);
    }

    @Override
    public int newestMajor() {
        return version / 1000;
    }

    @Override
    public boolean supportsOldGpus() {
        return version <= LAST_DRIVER_FOR_OLD_GPUS && !hasOpenKernelModule();
    }

    /** NVML is asked second, because it must be started first. If nobody knows, the older CUDA is the safe choice. */
    @Override
    public boolean mayHaveOldGpu() {
        return Optional.ofNullable(driver)
                .flatMap(InstalledDriver::capabilitiesIfInitialised)
                .or(InstalledDriver::capabilitiesFromNvml)
                .map(InstalledDriver::includesOldGpu)
                .orElse(true);
    }

    /** Whether an initialised driver shows a GPU that CUDA 13 has dropped. */
    public static boolean showsOldGpu(DriverApi driver) {
        return capabilitiesIfInitialised(driver)
                .map(InstalledDriver::includesOldGpu)
                .orElse(false);
    }

    private static int versionOf(DriverApi driver) {
        try (Frame frame = Frame.open()) {
            long slot = frame.slot();
            return driver.cuDriverGetVersion(slot) == CUDA_SUCCESS ? memory().getInt(slot) : Integer.MAX_VALUE;
        }
    }

    private static boolean includesOldGpu(List<Integer> capabilities) {
        return capabilities.stream().anyMatch(capability -> capability < OLDEST_GPU_OF_CUDA_13);
    }

    private static Optional<List<Integer>> capabilitiesIfInitialised(DriverApi driver) {
        try (Frame frame = Frame.open()) {
            long count = frame.slot();
            long device = frame.slot();
            long major = frame.slot();
            long minor = frame.slot();
            if (driver.cuDeviceGetCount(count) != CUDA_SUCCESS) {
                return Optional.empty();
            }
            List<Integer> capabilities = new ArrayList<>();
            for (int ordinal = 0; ordinal < memory().getInt(count); ordinal++) {
                if (driver.cuDeviceGet(device, ordinal) == CUDA_SUCCESS
                        && driver.cuDeviceComputeCapability(major, minor, memory().getInt(device)) == CUDA_SUCCESS) {
                    capabilities.add(memory().getInt(major) * 10 + memory().getInt(minor));
                }
            }
            return Optional.of(capabilities);
        }
    }

    /** The open kernel module drives only Turing and later GPUs, which are those that CUDA 13 supports. */
    private static boolean hasOpenKernelModule() {
        try {
            return Files.readString(Path.of("/proc/driver/nvidia/version"), StandardCharsets.ISO_8859_1)
                    .contains("Open Kernel Module");
        } catch (IOException unknowable) {
            return false;
        }
    }

    private static Optional<List<Integer>> capabilitiesFromNvml() {
        return Discovery.forThisProcess()
                .loadNvml()
                .flatMap(library -> new Nvml(library).gpus())
                .map(gpus -> VisibleGpus.among(gpus, System.getenv()).stream()
                        .map(Nvml.Gpu::capability)
                        .toList());
    }
}
