package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.Objects;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.NumberChecks;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.pointer.PointerFields;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the functions that tell which device is which. */
final class DeviceBodies {
    private static final int LUID_BYTES = 8;

    private DeviceBodies() {}

    /** Programs state more room than their array has, and get by as long as the name fits. */
    static int cuDeviceGetName(byte[] name, int capacity, CUdevice device) {
        String function = "cuDeviceGetName";
        NumberChecks.atLeast(function, "len", capacity, 1);
        try (Frame frame = Frame.open()) {
            int offered = (int) Math.min(capacity, name.length + 1L);
            long text = frame.copyOf(Arrays.copyOf(name, Math.min(offered, name.length)));
            int status = Backend.DRIVER.get().cuDeviceGetName(text, offered, (int) PointerArguments.handle(device));
            if (status == CUresult.CUDA_SUCCESS) {
                if (offered > name.length && CStrings.read(text).length() >= name.length) {
                    ArrayArguments.requireLength(function, "name", name.length, capacity);
                }
                ArrayArguments.read(text, name, Math.min(offered, name.length));
            }
            return status;
        }
    }

    static int cuDeviceGetLuid(byte[] luid, int[] nodeMask, CUdevice device) {
        String function = "cuDeviceGetLuid";
        try (Frame frame = Frame.open()) {
            long bytes = ArrayArguments.in(frame, function, "luid", luid, LUID_BYTES);
            long mask = ArrayArguments.in(frame, function, "deviceNodeMask", nodeMask, 1);
            int status = Backend.DRIVER.get().cuDeviceGetLuid(bytes, mask, (int) PointerArguments.handle(device));
            ArrayArguments.read(bytes, luid, LUID_BYTES);
            ArrayArguments.read(mask, nodeMask, 1);
            // Upstream succeeds outside Windows, so programs that list a device's properties call it there too.
            return status == CUresult.CUDA_ERROR_NOT_SUPPORTED ? CUresult.CUDA_SUCCESS : status;
        }
    }

    static int cuGLGetDevices(int[] count, @Nullable CUdevice[] devices, int capacity, int which) {
        String function = "cuGLGetDevices";
        ArrayArguments.requireLength(function, "pCudaDevices", devices.length, Integer.toUnsignedLong(capacity));
        try (Frame frame = Frame.open()) {
            long found = ArrayArguments.slot(frame, function, "pCudaDeviceCount", count.length);
            long ordinals = frame.zeroed((long) capacity * Integer.BYTES);
            int status = Backend.DRIVER.get().cuGLGetDevices_v2(found, ordinals, capacity, which);
            if (status != CUresult.CUDA_SUCCESS) {
                return status;
            }
            count[0] = memory().getInt(found);
            for (int i = 0; i < Math.min(count[0], capacity); i++) {
                devices[i] = PointerFields.withHandle(
                        Objects.requireNonNullElseGet(devices[i], CUdevice::new),
                        memory().getInt(ordinals + (long) i * Integer.BYTES));
            }
            return status;
        }
    }
}
