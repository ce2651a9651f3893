package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.CStrings;

/** NVIDIA's words for a status of the driver API. */
final class Statuses {
    private Statuses() {}

    static String describe(int status) {
        try (Frame frame = Frame.open()) {
            long text = frame.slot();
            Backend.DRIVER.get().cuGetErrorString(status, text);
            return CStrings.read(memory().getLong(text));
        }
    }
}
