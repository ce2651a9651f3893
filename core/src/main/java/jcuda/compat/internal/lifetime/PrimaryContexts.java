package jcuda.compat.internal.lifetime;

import java.util.function.LongConsumer;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;
import jcuda.compat.internal.link.Frame;

/** Borrows a device's primary context for calls of our own. */
public final class PrimaryContexts {
    private PrimaryContexts() {}

    /** Gives the action the context, which stays alive meanwhile. It never starts one that the program has not. */
    public static void ifActive(int device, LongConsumer action) {
        // Only retaining tells which context is the primary one.
        long primary = isActive(device)
                ? Queries.ask((driver, context) -> driver.cuDevicePrimaryCtxRetain(context, device), 0)
                : 0;
        if (primary != 0) {
            try {
                action.accept(primary);
            } finally {
                Backend.DRIVER.get().cuDevicePrimaryCtxRelease_v2(device);
            }
        }
    }

    private static boolean isActive(int device) {
        try (Frame frame = Frame.open()) {
            return Queries.ask((driver, active) -> driver.cuDevicePrimaryCtxGetState(device, frame.slot(), active), 0)
                    != 0;
        }
    }
}
