package jcuda.compat.internal.errors;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;

/** NVIDIA's words for a status of the driver API. */
public final class DriverStatuses {
    private DriverStatuses() {}

    public static String describe(int status) {
        try (Frame frame = Frame.open()) {
            long text = frame.slot();
            Backend.DRIVER.get().cuGetErrorString(status, text);
            long description = memory().getLong(text);
            return description == 0 ? "the driver does not know this status" : CStrings.read(description);
        }
    }
}
