package jcuda.compat.internal.nvidia;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Unchecked;

/** Lists the GPUs through the driver's management library, which does not initialise CUDA. */
final class Nvml {
    private static final int SUCCESS = 0;
    private static final int ERROR_NO_PERMISSION = 4;
    private static final int ERROR_FUNCTION_NOT_FOUND = 13;
    private static final int UUID_BYTES = 96;

    /**
     * A GPU.
     *
     * @param capability ten times the major number of its compute capability, plus the minor one
     */
    record Gpu(String uuid, int capability) {}

    private final SharedLibrary library;

    Nvml(SharedLibrary library) {
        this.library = library;
    }

    /** The GPUs that this process may use, in the order of {@code nvidia-smi}, or nothing if NVML fails. */
    Optional<List<Gpu>> gpus() {
        if (call("nvmlInit_v2", "int()") != SUCCESS) {
            return Optional.empty();
        }
        try (Frame frame = Frame.open()) {
            long count = frame.slot();
            long handle = frame.slot();
            if (call("nvmlDeviceGetCount_v2", "int(long)", count) != SUCCESS) {
                return Optional.empty();
            }
            List<Gpu> gpus = new ArrayList<>();
            for (int index = 0; index < memory().getInt(count); index++) {
                int status = call("nvmlDeviceGetHandleByIndex_v2", "int(int,long)", index, handle);
                Optional<Gpu> gpu = status == SUCCESS ? describe(frame, memory().getLong(handle)) : Optional.empty();
                // NVML counts the GPUs of other users' jobs too, which CUDA does not see.
                if (gpu.isEmpty() && status != ERROR_NO_PERMISSION) {
                    return Optional.empty();
                }
                gpu.ifPresent(gpus::add);
            }
            return Optional.of(gpus);
        } finally {
            // NVML counts its users, so this does not disturb a program that uses it too.
            call("nvmlShutdown", "int()");
        }
    }

    private Optional<Gpu> describe(Frame frame, long device) {
        long major = frame.slot();
        long minor = frame.slot();
        long uuid = frame.terminated(UUID_BYTES);
        if (call("nvmlDeviceGetCudaComputeCapability", "int(long,long,long)", device, major, minor) != SUCCESS
                || call("nvmlDeviceGetUUID", "int(long,long,int)", device, uuid, UUID_BYTES) != SUCCESS) {
            return Optional.empty();
        }
        return Optional.of(new Gpu(memory().getString(uuid), memory().getInt(major) * 10 + memory().getInt(minor)));
    }

    private int call(String symbol, String signature, Object... arguments) {
        MethodHandle function = library.link(symbol, Signature.parse(signature));
        try {
            return function == null ? ERROR_FUNCTION_NOT_FOUND : (int) function.invokeWithArguments(arguments);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }
}
