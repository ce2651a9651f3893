package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemAccess_flags.CU_MEM_ACCESS_FLAGS_PROT_READWRITE;
import static jcuda.driver.CUmemAllocationType.CU_MEM_ALLOCATION_TYPE_PINNED;
import static jcuda.driver.CUmemLocationType.CU_MEM_LOCATION_TYPE_DEVICE;

import java.util.BitSet;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.api.DriverLayouts.CUmemAccessDesc;
import jcuda.compat.internal.api.DriverLayouts.CUmemAllocationProp;
import jcuda.compat.internal.api.DriverLayouts.CUmemLocation;
import jcuda.compat.internal.api.LastExplanation;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * Host memory from CUDA's virtual memory functions, which drivers have from 12.2 on. No context owns it, and it is the
 * only pinned memory that can be freed without waiting for all kernels.
 */
final class MappedMemory implements PinnedMemory {
    // JCuda's classes lack these two.
    private static final int CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID = 134;
    private static final int CU_MEM_LOCATION_TYPE_HOST_NUMA = 3;

    private final DriverApi owner;
    private final long address;
    private final BitSet devices = new BitSet();

    private MappedMemory(DriverApi owner, long address) {
        this.owner = owner;
        this.address = address;
    }

    /** Returns memory near the current device, or null if the driver has none to give. */
    static @Nullable MappedMemory tryAllocate(DriverApi driver) {
        int device = currentDevice(driver);
        // A system without NUMA answers -1, and has node 0.
        int node = Math.max(
                (int) DriverCalls.ask(
                        driver, (api, id) -> api.cuDeviceGetAttribute(id, CU_DEVICE_ATTRIBUTE_HOST_NUMA_ID, device), 0),
                0);
        long physical = create(driver, node);
        if (physical == 0) {
            return null;
        }
        try {
            long address = DriverCalls.ask(driver, (api, start) -> api.cuMemAddressReserve(start, BYTES, 0, 0, 0), 0);
            if (address == 0) {
                return null;
            }
            MappedMemory mapped = new MappedMemory(driver, address);
            if (driver.cuMemMap(address, BYTES, 0, physical, 0) == 0
                    && mapped.setAccess(driver, CU_MEM_LOCATION_TYPE_HOST_NUMA, node)
                    && mapped.pin(driver)) {
                return mapped;
            }
            mapped.free();
            return null;
        } finally {
            // The mapping keeps it from here on.
            driver.cuMemRelease(physical);
            LastExplanation.take();
        }
    }

    @Override
    public DriverApi owner() {
        return owner;
    }

    @Override
    public long address() {
        return address;
    }

    @Override
    public boolean pin(DriverApi driver) {
        return allow(driver, currentDevice(driver));
    }

    @Override
    public boolean allow(DriverApi driver, int device) {
        if (!devices.get(device)) {
            devices.set(device, setAccess(driver, CU_MEM_LOCATION_TYPE_DEVICE, device));
        }
        return devices.get(device);
    }

    @Override
    public boolean tryFree(Runnable retry) {
        free();
        return true;
    }

    private void free() {
        owner.cuMemUnmap(address, BYTES);
        owner.cuMemAddressFree(address, BYTES);
    }

    private static int currentDevice(DriverApi driver) {
        return (int) DriverCalls.ask(driver, DriverApi::cuCtxGetDevice, 0);
    }

    private static long create(DriverApi driver, int node) {
        try (Frame frame = Frame.open()) {
            long properties = frame.zeroed(CUmemAllocationProp.BYTES);
            memory().putInt(properties + CUmemAllocationProp.type, CU_MEM_ALLOCATION_TYPE_PINNED);
            putLocation(properties + CUmemAllocationProp.location, CU_MEM_LOCATION_TYPE_HOST_NUMA, node);
            return DriverCalls.ask(driver, (api, handle) -> api.cuMemCreate(handle, BYTES, properties, 0), 0);
        }
    }

    private static void putLocation(long location, int type, int id) {
        memory().putInt(location + CUmemLocation.type, type);
        memory().putInt(location + CUmemLocation.id, id);
    }

    private boolean setAccess(DriverApi driver, int locationType, int id) {
        try (Frame frame = Frame.open()) {
            long access = frame.allocate(CUmemAccessDesc.BYTES);
            putLocation(access + CUmemAccessDesc.location, locationType, id);
            memory().putInt(access + CUmemAccessDesc.flags, CU_MEM_ACCESS_FLAGS_PROT_READWRITE);
            return driver.cuMemSetAccess(address, BYTES, access, 1) == 0;
        }
    }
}
