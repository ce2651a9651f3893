package jcuda.compat.internal.facade;

import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.internal.platform.PrivateFields;

/** Lets the facade's other packages into its resources. Accessors on those would be public API. */
public interface FacadeAccess {
    FacadeAccess INSTANCE = PrivateFields.constant(Device.class, "ACCESS", FacadeAccess.class);

    DeviceContext contextOf(Device device);

    StreamHandle handleOf(CudaStream stream);

    Resource resourceOf(Memory<?> memory);

    /** Throws if the memory is closed. */
    <A> Region<A> regionOf(Memory<A> memory);

    /** Returns other elements of the same allocation, as a slice does. */
    <A> Memory<A> partOf(Memory<A> memory, Region<A> part);
}
