package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMCPY;

import java.nio.ByteBuffer;
import java.util.Optional;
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
        public boolean isDeviceMemory() {
            return AddressSpace.lookUp(address)
                    .filter(found -> found.kind() == Kind.DEVICE)
                    .isPresent();
        }

        private Optional<Allocation> allocation(String name) {
            return onDevice
                    ? Optional.of(AddressSpace.requireOnDevice(name, address, shape.end()))
                    : AddressSpace.find(name, address, shape.end());
        }
    }

    /**
     * A copy in a graph. It uses even pageable memory only when its turn comes, and its launch does not wait for that.
     *
     * @param parameters the struct that described it, or nothing if it was captured
     */
    public record CopyNode(End target, End source, Optional<ByteBuffer> parameters) implements Command {
        public CopyNode {
            target.allocation(TARGET);
            source.allocation(SOURCE);
        }

        @Override
        public int nodeType() {
            return CU_GRAPH_NODE_TYPE_MEMCPY;
        }

        @Override
        public void enqueueOn(CpuStream stream) {
            try (Work work = new Work(stream)) {
                long from = hold(work, SOURCE, source, source.allocation(SOURCE));
                long to = holdTarget(work, target, target.allocation(TARGET));
                work.submit(false, () -> Bytes.copy(to, target.shape(), from, source.shape()));
            }
        }
    }

    private static final String TARGET = "the target";
    private static final String SOURCE = "the source";

    private Transfer() {}

    /** For the functions that take no stream. Only a copy within the device leaves the caller free. */
    public static void now(CpuContext context, End target, End source) {
        run(context.legacyStream(), target, source, !target.isDeviceMemory() || !source.isDeviceMemory());
    }

    public static void on(CpuStream stream, End target, End source) {
        if (StreamCapture.of(stream) == null) {
            run(stream, target, source, false);
        } else if (!source.shape().isEmpty()) {
            stream.submit(new CopyNode(target, source, Optional.empty()));
        }
    }

    private static void run(CpuStream stream, End target, End source, boolean synchronous) {
        Shape shape = source.shape();
        if (shape.isEmpty()) {
            return;
        }
        Optional<Allocation> written = target.allocation(TARGET);
        Optional<Allocation> read = source.allocation(SOURCE);
        try (Work work = new Work(stream)) {
            long to = holdTarget(work, target, written);
            long from = hold(work, SOURCE, source, read);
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

    private static long holdTarget(Work work, End target, Optional<Allocation> allocation) {
        allocation.ifPresent(found -> found.markWritten(target.address(), target.shape()));
        return hold(work, TARGET, target, allocation);
    }

    private static long hold(Work work, String name, End end, Optional<Allocation> allocation) {
        return allocation.map(found -> work.hold(name, found, end.address())).orElse(end.address());
    }
}
