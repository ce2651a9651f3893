package jcuda.compat;

import java.util.EnumSet;
import java.util.Set;
import jcuda.compat.internal.facade.Region;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.shape.Footprint;

/**
 * Memory that moves between the host and the devices, page by page, as they use it. Advice and prefetches make that
 * cheaper. CUDA widens their range to whole pages.
 *
 * <p>Prefetches, and advice that names the device as a place, throw {@link UnsupportedOperationException} unless the
 * device {@linkplain Device#supportsAdvice supports} them.
 *
 * @param <A> the Java array that has the same elements, such as {@code float[]}
 */
public final class ManagedMemory<A> extends Memory<A> {

    ManagedMemory(Device device, Region<A> region, Resource resource) {
        super(device, region, resource);
    }

    @Override
    public ManagedMemory<A> slice(long start, long length) {
        return slice(start, length, 1);
    }

    @Override
    public ManagedMemory<A> slice(long start, long length, long step) {
        return part(region().slice(start, length, step));
    }

    /** Gives one advice. The device is the one that a {@code ..._DEVICE} advice means. */
    public void setAdvice(MemoryAdvice advice, Device device) {
        setAdvice(Set.of(advice), device);
    }

    /**
     * Gives each advice of a set.
     *
     * @throws IllegalArgumentException if it has both preferred locations. Nothing is applied then.
     */
    public void setAdvice(Set<MemoryAdvice> advice, Device device) {
        advisor().set(advice, device);
    }

    /** Takes one advice back. There is only one preferred location, which either of the two takes back. */
    public void unsetAdvice(MemoryAdvice advice, Device device) {
        unsetAdvice(Set.of(advice), device);
    }

    /** Takes each advice of a set back. */
    public void unsetAdvice(Set<MemoryAdvice> advice, Device device) {
        advisor().unset(advice, device);
    }

    /**
     * Asks CUDA which advice holds for all of this memory, with that device. The set never has {@code NONE}. Some
     * drivers answer wrongly once advice has been given on ranges that partly overlap.
     */
    public EnumSet<MemoryAdvice> advice(Device device) {
        return advisor().inForce(device);
    }

    /** Enqueues its move to a device, on that device's default stream. */
    public void prefetchTo(Device device) {
        prefetchTo(device, device.defaultStream());
    }

    /** Enqueues its move to a device. */
    public void prefetchTo(Device device, CudaStream stream) {
        advisor().prefetch(device, false, stream);
    }

    /** Enqueues its move to the host, on the default stream. */
    public void prefetchToHost() {
        prefetchToHost(device().defaultStream());
    }

    /** Enqueues its move to the host. */
    public void prefetchToHost(CudaStream stream) {
        advisor().prefetch(device(), true, stream);
    }

    @Override
    ManagedMemory<A> part(Region<A> part) {
        return new ManagedMemory<>(device(), part, resource().part("slice"));
    }

    private Advisor advisor() {
        Footprint footprint = region().footprint();
        return new Advisor(footprint.address(), footprint.end() - footprint.address(), resource());
    }
}
