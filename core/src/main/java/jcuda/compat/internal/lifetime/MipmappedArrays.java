package jcuda.compat.internal.lifetime;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Queries;

/**
 * Destroys a context's mipmapped arrays just before the context ends. Driver 580 would free them without taking them
 * off its list, and the next mipmapped array would then overwrite whatever {@code malloc} has put in their place.
 */
public final class MipmappedArrays {
    private MipmappedArrays() {}

    /** CUDA refuses to destroy a primary context, so only those that we saw made count. */
    public static void beforeDestroying(long context) {
        if (ObjectKind.CONTEXT.findLive(context) != null) {
            destroyAllIn(context);
        }
    }

    public static void beforeResetting(int device) {
        destroyAllInPrimary(device, true);
    }

    /** The runtime resets the device only if its primary context is the current one. */
    public static void beforeResettingCurrent() {
        if (!ObjectKind.MIPMAPPED_ARRAY.live().isEmpty()) {
            destroyAllInPrimary((int) Queries.ask(DriverApi::cuCtxGetDevice, -1), false);
        }
    }

    private static void destroyAllInPrimary(int device, boolean evenIfNotCurrent) {
        if (!ObjectKind.MIPMAPPED_ARRAY.live().isEmpty()) {
            PrimaryContexts.ifActive(device, primary -> {
                if (evenIfNotCurrent || Contexts.isCurrentAndAlive(primary)) {
                    destroyAllIn(primary);
                }
            });
        }
    }

    private static void destroyAllIn(long context) {
        for (NativeObject array : ObjectKind.MIPMAPPED_ARRAY.live()) {
            NativeObject owner = array.context();
            if (owner != null
                    && owner.value() == context
                    && Backend.DRIVER.get().cuMipmappedArrayDestroy(array.value()) == 0) {
                array.destroy();
            }
        }
    }
}
