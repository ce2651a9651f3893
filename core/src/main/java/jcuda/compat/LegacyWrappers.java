package jcuda.compat;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Objects;
import jcuda.NativePointerObject;
import jcuda.Pointer;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPointerAttributes;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.DeviceContext;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Statuses;
import jcuda.compat.internal.lifetime.NativeObject;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.HandleLookup;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.driver.CUpointer_attribute;
import org.jspecify.annotations.Nullable;

/** Wraps the objects of legacy code. Of memory, it asks CUDA first what it is and how far it reaches. */
final class LegacyWrappers {
    private LegacyWrappers() {}

    static <A> Memory<A> wrap(Device device, Pointer pointer, Class<A> arrayType, long length) {
        MemoryType type = typeOf(device.context(), pointer);
        if (type == MemoryType.MANAGED) {
            return wrapManaged(device, pointer, arrayType, length);
        }
        if (type == MemoryType.UNREGISTERED) {
            throw new IllegalArgumentException(
                    pointer + " points to nothing that CUDA has allocated or pinned. To copy an array, use upload.");
        }
        Region<A> region = checked(
                device,
                Region.of(arrayType, type, PointerArguments.address(pointer), length)
                        .keepingAlive(pointer));
        return new Memory<>(
                device, region, device.context().resource().borrow(region.toString(), allocationOf(pointer)));
    }

    static <A> ManagedMemory<A> wrapManaged(Device device, Pointer pointer, Class<A> arrayType, long length) {
        MemoryType type = typeOf(device.context(), pointer);
        if (type != MemoryType.MANAGED) {
            throw new IllegalArgumentException(pointer + " is not managed memory but of the type " + type
                    + ". Allocate it with cudaMallocManaged.");
        }
        Region<A> region = checked(device, Region.of(arrayType, type, PointerArguments.address(pointer), length));
        return new ManagedMemory<>(
                device, region, device.context().resource().borrow(region.toString(), allocationOf(pointer)));
    }

    /** A blank one is the default stream. */
    static CudaStream wrapStream(DeviceContext context, NativePointerObject stream) {
        long handle = PointerArguments.handle(Objects.requireNonNull(stream, "stream"));
        return new CudaStream(context, handle, context.resource().borrow("stream", HandleLookup.objectOf(stream)));
    }

    static CudaEvent wrapEvent(DeviceContext context, NativePointerObject event) {
        long handle = handleOf(event, "event");
        return CudaEvent.borrowed(context, handle, context.resource().borrow("event", HandleLookup.objectOf(event)));
    }

    static long handleOf(NativePointerObject object, String noun) {
        long handle = PointerArguments.handle(Objects.requireNonNull(object, noun));
        if (handle == 0) {
            throw new IllegalArgumentException("The " + noun + " is blank: no call has filled it in");
        }
        return handle;
    }

    static MemoryType typeOf(DeviceContext context, Pointer pointer) {
        long address = PointerArguments.address(Objects.requireNonNull(pointer, "pointer"));
        return context.call(frame -> {
            long attributes = frame.zeroed(CudaPointerAttributes.BYTES);
            if (address != 0) {
                Statuses.runtime(
                        "cudaPointerGetAttributes",
                        Backend.RUNTIME.get().cudaPointerGetAttributes(attributes, address));
            }
            return MemoryType.of(memory().getInt(attributes + CudaPointerAttributes.type));
        });
    }

    private static <A> Region<A> checked(Device device, Region<A> region) {
        long bytes = region.footprint().bytes();
        if (region.address() % region.elementBytes() != 0) {
            // A kernel that read it would end the context.
            throw new IllegalArgumentException(
                    "The address 0x%x is misaligned for the %s".formatted(region.address(), region));
        }
        long left = device.context()
                .call(frame -> attribute(frame, CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_START_ADDR, region)
                        + attribute(frame, CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE, region)
                        - region.address());
        if (bytes > left) {
            throw new IndexOutOfBoundsException(
                    "The " + region + " needs " + bytes + " bytes, but its allocation has " + left + " left");
        }
        return region;
    }

    private static long attribute(Frame frame, int attribute, Region<?> region) {
        long value = frame.slot();
        Statuses.driver(
                "cuPointerGetAttribute",
                Backend.DRIVER.get().cuPointerGetAttribute(value, attribute, region.address()));
        return memory().getLong(value);
    }

    /** CUDA has just said that the address is good, whatever the pointer stood for before. */
    private static @Nullable NativeObject allocationOf(Pointer pointer) {
        NativeObject known = HandleLookup.objectOf(pointer);
        return known == null || known.hasEnded() ? null : known;
    }
}
