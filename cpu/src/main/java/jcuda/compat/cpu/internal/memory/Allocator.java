package jcuda.compat.cpu.internal.memory;

import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;

/** Makes and frees allocations. */
public final class Allocator {
    private static final long CAPACITY = Budget.configured();
    public static final Budget DEVICE_MEMORY = new Budget(Kind.DEVICE.toString(), CAPACITY);
    private static final Budget HOST_MEMORY = new Budget("pinned or managed memory", CAPACITY);
    /** It is read once, since an allocation must know from its start which of its bytes are written. */
    public static final Checking CHECKING = Checking.configured();

    private static final Quarantine QUARANTINE = new Quarantine(CAPACITY);

    private Allocator() {}

    public static Allocation allocate(Kind kind, long bytes, Allocation.Origin origin) {
        Budget budget = kind == Kind.DEVICE ? DEVICE_MEMORY : HOST_MEMORY;
        budget.take(bytes);
        Block block;
        try {
            block = kind == Kind.DEVICE ? Block.forDevice(bytes) : Block.ofPages(bytes);
        } catch (StatusException failure) {
            budget.giveBack(bytes);
            throw failure;
        }
        long address = kind == Kind.DEVICE ? DeviceAddresses.next(bytes) : block.start();
        Allocation allocation = new Allocation(kind, address, bytes, block.start(), origin, () -> {
            budget.giveBack(bytes);
            if (kind == Kind.DEVICE) {
                AddressSpace.forget(address);
                block.free();
            } else {
                QUARANTINE.add(block, () -> AddressSpace.forget(address));
            }
        });
        AddressSpace.add(allocation);
        return allocation;
    }

    public static synchronized Allocation register(long address, long bytes, Allocation.Origin origin) {
        StatusException.require(bytes > 0, "there are no bytes to register");
        AddressSpace.requireOnHost("the memory to register", address, 1);
        AddressSpace.overlapping(address, bytes).ifPresent(other -> {
            Status status = other.kind() == Kind.REGISTERED ? Status.ALREADY_REGISTERED : Status.INVALID_VALUE;
            throw status.because("the memory to register overlaps " + other);
        });
        Allocation allocation = new Allocation(Kind.REGISTERED, address, bytes, address, origin, () -> {});
        AddressSpace.add(allocation);
        return allocation;
    }

    /** A program's free may race with the end of the context, so the second does nothing. */
    public static void free(Allocation allocation) {
        if (allocation.markFreed()) {
            if (allocation.kind() == Kind.REGISTERED) {
                AddressSpace.forget(allocation.address());
            }
            allocation.release();
        }
    }
}
