package jcuda.compat.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUresult.CUDA_ERROR_FILE_NOT_FOUND;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_IMAGE;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_PTX;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_SOURCE;
import static jcuda.driver.CUresult.CUDA_ERROR_NO_BINARY_FOR_GPU;
import static jcuda.driver.CUresult.CUDA_ERROR_SHARED_OBJECT_INIT_FAILED;
import static jcuda.driver.CUresult.CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND;
import static jcuda.driver.CUresult.CUDA_ERROR_UNSUPPORTED_PTX_VERSION;
import static jcuda.driver.CUresult.CUDA_SUCCESS;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Set;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;

/** Why a module did not load. */
public final class ModuleCauses {
    private static final int LOG_BYTES = 1 << 14;
    private static final Set<Integer> OF_THE_IMAGE = Set.of(
            CUDA_ERROR_INVALID_IMAGE,
            CUDA_ERROR_INVALID_PTX,
            CUDA_ERROR_INVALID_SOURCE,
            CUDA_ERROR_NO_BINARY_FOR_GPU,
            CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
            CUDA_ERROR_SHARED_OBJECT_SYMBOL_NOT_FOUND,
            CUDA_ERROR_SHARED_OBJECT_INIT_FAILED);

    /** Code for another GPU can lead to any of these, according to its format and the driver. */
    private static final Set<Integer> OF_THE_ARCHITECTURE =
            Set.of(CUDA_ERROR_NO_BINARY_FOR_GPU, CUDA_ERROR_INVALID_SOURCE, CUDA_ERROR_INVALID_PTX);

    private ModuleCauses() {}

    /** Takes the address of the image, which has a NUL after it. */
    public static String ofImage(int status, long image) {
        return ofImage(status, image, Long.MAX_VALUE);
    }

    public static String ofFile(int status, String name) {
        try (Frame frame = Frame.open()) {
            Path file = Path.of(name).toAbsolutePath();
            if (status == CUDA_ERROR_FILE_NOT_FOUND) {
                return "there is no file " + file;
            }
            // CUDA has emptied a pipe, and a second reader would wait forever.
            if (!OF_THE_IMAGE.contains(status)
                    || Files.readAttributes(file, BasicFileAttributes.class).isOther()) {
                return "";
            }
            byte[] image = Files.readAllBytes(file);
            return ofImage(status, frame.copyOf(image), image.length);
        } catch (IOException | InvalidPathException e) {
            return "the file cannot be read: " + e;
        }
    }

    /** For an input of the linker, whose log the program has asked for itself if it wants one. */
    public static String ofLinkerInput(int status, long image, long bytes) {
        String code = OF_THE_ARCHITECTURE.contains(status) ? ImageArchitectures.describe(image, bytes) : "";
        return code.isEmpty() ? "" : "the input has " + code + ". " + device();
    }

    public static String ofLinkerFile(int status, String name) {
        try (Frame frame = Frame.open()) {
            Path file = Path.of(name);
            byte[] image = Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0];
            return ofLinkerInput(status, frame.copyOf(image), image.length);
        } catch (IOException | InvalidPathException e) {
            return "the file cannot be read: " + e;
        }
    }

    private static String ofImage(int status, long image, long maxBytes) {
        if (!OF_THE_IMAGE.contains(status)) {
            return "";
        }
        String problem = switch (status) {
            case CUDA_ERROR_UNSUPPORTED_PTX_VERSION ->
                "the PTX is too new for the driver: update the driver, or compile with an older CUDA";
            case CUDA_ERROR_NO_BINARY_FOR_GPU -> "the image has code only for other GPUs";
            default ->
                memory().getByte(image) == 0
                        ? "the image is empty"
                        : "the image is not valid PTX or machine code for this device";
        };
        String code = OF_THE_ARCHITECTURE.contains(status) ? ImageArchitectures.describe(image, maxBytes) : "";
        String log = compilerLog(image);
        return problem + ". " + (code.isEmpty() ? "" : "It has " + code + ". ") + device()
                + (log.isEmpty() ? "" : " JIT log:\n" + log);
    }

    /** Most callers ask for no log, so the image is loaded once more to get one. */
    private static String compilerLog(long image) {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long log = frame.zeroed(LOG_BYTES + 1);
            long keys = frame.allocate(2L * Integer.BYTES);
            long values = frame.allocate(2L * Long.BYTES);
            memory().putInt(keys, CU_JIT_ERROR_LOG_BUFFER);
            memory().putLong(values, log);
            memory().putInt(keys + Integer.BYTES, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
            memory().putLong(values + Long.BYTES, LOG_BYTES);
            long module = frame.slot();
            if (driver.cuModuleLoadDataEx(module, image, 2, keys, values) == CUDA_SUCCESS) {
                driver.cuModuleUnload(memory().getLong(module));
            }
            return CStrings.read(log).strip();
        }
    }

    private static String device() {
        DriverApi driver = Backend.DRIVER.get();
        try (Frame frame = Frame.open()) {
            long device = frame.slot();
            long major = frame.slot();
            long minor = frame.slot();
            long version = frame.slot();
            driver.cuCtxGetDevice(device);
            driver.cuDeviceComputeCapability(major, minor, memory().getInt(device));
            driver.cuDriverGetVersion(version);
            int cuda = memory().getInt(version);
            return "The device has compute capability " + memory().getInt(major) + "." + memory().getInt(minor)
                    + ", and the driver runs up to CUDA " + cuda / 1000 + "." + cuda % 1000 / 10 + ".";
        }
    }
}
