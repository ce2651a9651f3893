package jcuda.compat;

import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.FacadeAccess;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.StreamHandle;

/** What this package shows to the facade's other packages. */
final class PackageAccess implements FacadeAccess {
    @Override
    public DeviceContext contextOf(Device device) {
        return device.context();
    }

    @Override
    public StreamHandle handleOf(CudaStream stream) {
        return stream.handle();
    }

    @Override
    public Resource resourceOf(Memory<?> memory) {
        return memory.resource();
    }

    @Override
    public <A> Region<A> regionOf(Memory<A> memory) {
        return memory.region();
    }

    @Override
    public <A> Memory<A> partOf(Memory<A> memory, Region<A> part) {
        return memory.part(part);
    }
}
