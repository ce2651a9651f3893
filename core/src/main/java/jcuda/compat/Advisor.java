package jcuda.compat;

import static jcuda.compat.MemoryAdvice.ACCESSED_BY_DEVICE;
import static jcuda.compat.MemoryAdvice.ACCESSED_BY_HOST;
import static jcuda.compat.MemoryAdvice.MOSTLY_READ;
import static jcuda.compat.MemoryAdvice.PREFERRED_LOCATION_DEVICE;
import static jcuda.compat.MemoryAdvice.PREFERRED_LOCATION_HOST;

import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.facade.Resource;
import jcuda.compat.internal.facade.Statuses;

/** Translates between {@link MemoryAdvice} and CUDA's own terms, for one range of managed memory. */
record Advisor(long address, long bytes, Resource resource) {
    /** The device number by which CUDA means the host. */
    private static final int HOST = -1;

    /** How CUDA sets an advice, unsets it and reports it, and whether it names the host in place of the device. */
    private record Terms(MemAdvise set, MemAdvise unset, MemRangeAttribute report, boolean forHost) {
        static Terms preferredLocation(boolean forHost) {
            return new Terms(
                    MemAdvise.SET_PREFERRED_LOCATION,
                    MemAdvise.UNSET_PREFERRED_LOCATION,
                    MemRangeAttribute.PREFERRED_LOCATION,
                    forHost);
        }

        static Terms accessedBy(boolean forHost) {
            return new Terms(
                    MemAdvise.SET_ACCESSED_BY, MemAdvise.UNSET_ACCESSED_BY, MemRangeAttribute.ACCESSED_BY, forHost);
        }

        int processor(Device device) {
            return forHost ? HOST : device.ordinal();
        }
    }

    private static final Map<MemoryAdvice, Terms> TERMS = new EnumMap<>(Map.of(
            MOSTLY_READ,
                    new Terms(
                            MemAdvise.SET_READ_MOSTLY,
                            MemAdvise.UNSET_READ_MOSTLY,
                            MemRangeAttribute.READ_MOSTLY,
                            false),
            PREFERRED_LOCATION_DEVICE, Terms.preferredLocation(false),
            PREFERRED_LOCATION_HOST, Terms.preferredLocation(true),
            ACCESSED_BY_DEVICE, Terms.accessedBy(false),
            ACCESSED_BY_HOST, Terms.accessedBy(true)));

    void set(Set<MemoryAdvice> advice, Device device) {
        if (advice.contains(PREFERRED_LOCATION_DEVICE) && advice.contains(PREFERRED_LOCATION_HOST)) {
            throw new IllegalArgumentException(
                    "Memory has one preferred location, but " + advice + " has both the device and the host");
        }
        if (advice.contains(PREFERRED_LOCATION_DEVICE) || advice.contains(ACCESSED_BY_DEVICE)) {
            requireSupport(device, "Advice for the device as a place needs");
        }
        apply(advice, device, Terms::set);
    }

    void unset(Set<MemoryAdvice> advice, Device device) {
        apply(advice, device, Terms::unset);
    }

    EnumSet<MemoryAdvice> inForce(Device device) {
        EnumSet<MemoryAdvice> found = EnumSet.noneOf(MemoryAdvice.class);
        TERMS.forEach((advice, terms) -> {
            int sign = advice == MOSTLY_READ ? 1 : terms.processor(device);
            if (bytes > 0 && IntStream.of(report(terms.report(), device)).anyMatch(value -> value == sign)) {
                found.add(advice);
            }
        });
        return found;
    }

    void prefetch(Device device, boolean toHost, CudaStream stream) {
        // CUDA asks this of the stream's device, even for a move to the host.
        requireSupport(device, "A prefetch needs");
        int processor = toHost ? HOST : device.ordinal();
        if (bytes > 0) {
            device.context()
                    .submit(
                            stream.handle(),
                            resource,
                            work -> Statuses.runtime(
                                    "cudaMemPrefetchAsync",
                                    Backend.RUNTIME
                                            .get()
                                            .cudaMemPrefetchAsync(address, bytes, processor, work.stream())));
        }
    }

    private void apply(Set<MemoryAdvice> advice, Device device, Function<Terms, MemAdvise> action) {
        Objects.requireNonNull(device, "device");
        List<Terms> steps = TERMS.entrySet().stream()
                .filter(entry -> advice.contains(entry.getKey()))
                .map(Map.Entry::getValue)
                .toList();
        if (bytes == 0) {
            return;
        }
        for (Terms terms : steps) {
            int code = action.apply(terms).value();
            device.context()
                    .runtime(
                            "cudaMemAdvise",
                            runtime -> runtime.cudaMemAdvise(address, bytes, code, terms.processor(device)),
                            resource);
        }
    }

    private int[] report(MemRangeAttribute attribute, Device device) {
        // Every device and the host may be an accessor.
        int[] values = new int[attribute == MemRangeAttribute.ACCESSED_BY ? Device.count() + 1 : 1];
        long size = (long) values.length * Integer.BYTES;
        device.context()
                .run(
                        frame -> {
                            long data = frame.zeroed(size);
                            Statuses.runtime(
                                    "cudaMemRangeGetAttribute",
                                    Backend.RUNTIME
                                            .get()
                                            .cudaMemRangeGetAttribute(data, size, attribute.value(), address, bytes));
                            ArrayArguments.read(data, values, values.length);
                        },
                        resource);
        return values;
    }

    private static void requireSupport(Device device, String subject) {
        if (!device.supportsAdvice()) {
            throw new UnsupportedOperationException(subject + " concurrent managed access, which " + device
                    + " lacks, as all do on Windows and in WSL. Ask Device.supportsAdvice() first.");
        }
    }
}
