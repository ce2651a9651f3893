package jcuda.compat.internal.backend;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.link.Frame;
import jcuda.driver.CUpointer_attribute;

/** Questions of our own to the driver. Their failure is an answer, and leaves no trace in the caller's call. */
public final class Queries {
    /** Calls a function that writes one number or handle to the address. */
    @FunctionalInterface
    public interface Query {
        int ask(DriverApi driver, long answer);
    }

    private Queries() {}

    /** Returns the answer, in which a 32-bit number is unsigned, or the fallback if there is none. */
    public static long ask(Query query, long fallback) {
        DriverApi driver = Backend.DRIVER.getIfAvailable();
        if (driver == null) {
            return fallback;
        }
        try (Frame frame = Frame.open()) {
            long answer = frame.slot();
            if (query.ask(driver, answer) == 0) {
                return memory().getLong(answer);
            }
            Explanations.take();
            return fallback;
        }
    }

    /** Returns an attribute of an address, or 0 if CUDA does not know the address. */
    public static long attributeOf(long address, int attribute) {
        return ask((driver, answer) -> driver.cuPointerGetAttribute(answer, attribute, address), 0);
    }

    /** Whether the address is in memory that CUDA has allocated or pinned. */
    public static boolean isKnown(long address) {
        return attributeOf(address, CUpointer_attribute.CU_POINTER_ATTRIBUTE_MEMORY_TYPE) != 0;
    }
}
