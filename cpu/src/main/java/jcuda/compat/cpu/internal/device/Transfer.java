package jcuda.compat.cpu.internal.device;

import java.util.Optional;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.memory.AddressSpace;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Bytes;
import jcuda.compat.cpu.internal.memory.Kind;
import jcuda.compat.internal.shape.Shape;

/** Copies a box of bytes in a stream's order. It returns when a GPU would. */
public final class Transfer {
    /**
     * One end of a copy.
     *
     * @param onDevice whether the caller says that it is device memory. As on a GPU, any allocation will do for that,
     *     and an end that is said to be on the host may be anything.
     */
    public record End(long address, Shape shape, boolean onDevice) {
        private Optional<Allocation> allocation(String name) {
            return onDevice
                    ? Optional.of(AddressSpace.requireOnDevice(name, address, shape.end()))
                    : AddressSpace.find(name, address, shape.end());
        }
    }

    private static final String TARGET = "the target";
    private static final String SOURCE = "the source";

    private Transfer() {}

    /** For the functions that take no stream. Only a copy within the device leaves the caller free. */
    public static void now(CpuContext context, End target, End source) {
        boolean withinDevice = Stream.of(target, source)
                .allMatch(end -> AddressSpace.lookUp(end.address())
                        .filter(found -> found.kind() == Kind.DEVICE)
                        .isPresent());
        run(context.legacyStream(), target, source, !withinDevice);
    }

    public static void on(CpuStream stream, End target, End source) {
        run(stream, target, source, false);
    }

    private static void run(CpuStream stream, End target, End source, boolean synchronous) {
        Shape shape = source.shape();
        if (shape.isEmpty()) {
            return;
        }
        Optional<Allocation> written = target.allocation(TARGET);
        Optional<Allocation> read = source.allocation(SOURCE);
        try (Work work = new Work(stream)) {
            long to = written.map(found -> work.hold(TARGET, found, target.address()))
                    .orElse(target.address());
            long from = read.map(found -> work.hold(SOURCE, found, source.address()))
                    .orElse(source.address());
            // Pageable memory is the caller's again when the call returns.
            boolean wait = synchronous || written.isEmpty();
            if (wait || read.isPresent() || stream.isClear()) {
                work.submit(wait || read.isEmpty(), () -> Bytes.copy(to, target.shape(), from, shape));
            } else {
                Shape packed = Shape.box(shape.width(), shape.rows(), shape.planes());
                long snapshot = work.scratch(packed.end());
                Bytes.copy(snapshot, packed, from, shape);
                work.submit(false, () -> Bytes.copy(to, target.shape(), snapshot, packed));
            }
        }
    }
}
