package jcuda.compat.internal.facade;

import java.lang.invoke.VarHandle;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.internal.marshal.PrivateFields;

/** Lets the facade's other packages into its resources. Accessors on those would be public API. */
public final class Innards {
    private static final VarHandle CONTEXT = PrivateFields.of(Device.class, "context", Context.class);
    private static final VarHandle OF_MEMORY = PrivateFields.of(Memory.class, "lifetime", Lifetime.class);
    private static final VarHandle OF_STREAM = PrivateFields.of(CudaStream.class, "lifetime", Lifetime.class);

    private Innards() {}

    public static Context contextOf(Device device) {
        return (Context) CONTEXT.get(device);
    }

    public static Lifetime lifetimeOf(Memory<?> memory) {
        return (Lifetime) OF_MEMORY.get(memory);
    }

    public static Lifetime lifetimeOf(CudaStream stream) {
        return (Lifetime) OF_STREAM.get(stream);
    }
}
