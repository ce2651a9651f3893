package jcuda.compat.cpu.internal.device;

import static jcuda.driver.CUgraphNodeType.CU_GRAPH_NODE_TYPE_MEMSET;

import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.AddressSpace;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Bytes;
import jcuda.compat.cpu.internal.memory.Kind;
import jcuda.compat.internal.shape.Shape;

/** A memset: sets each element of a box to the low bytes of the value. */
public record Fill(long address, Shape shape, int value, int elementBytes) implements Command {
    private static final String TARGET = "the target";

    public Fill {
        boolean oneRow = shape.rows() == 1 && shape.planes() == 1;
        StatusException.require(oneRow || shape.width() <= shape.pitch(), "the pitch is less than the width");
        StatusException.require(
                address % elementBytes == 0 && (oneRow || shape.pitch() % elementBytes == 0),
                "the address and the pitch must be multiples of " + elementBytes);
        AddressSpace.requireOnDevice(TARGET, address, shape.end());
    }

    @Override
    public int nodeType() {
        return CU_GRAPH_NODE_TYPE_MEMSET;
    }

    @Override
    public void enqueueOn(CpuStream stream) {
        run(stream, false);
    }

    /** For the functions that take no stream. They wait only if they set memory that the host can read. */
    public void now(CpuStream stream) {
        run(stream, AddressSpace.requireOnDevice(TARGET, address, 1).kind() != Kind.DEVICE);
    }

    /** Only one of a single row can change its size. */
    @Override
    public boolean canBecome(Command other) {
        return other instanceof Fill fill
                && (shape.rows() == 1
                        ? fill.shape.rows() == 1
                        : shape.equals(fill.shape) && elementBytes == fill.elementBytes);
    }

    private void run(CpuStream stream, boolean wait) {
        try (Work work = new Work(stream)) {
            Allocation target = AddressSpace.requireOnDevice(TARGET, address, shape.end());
            long storage = work.hold(TARGET, target, address);
            target.markWritten(address, shape);
            work.submit(wait, () -> Bytes.fill(storage, shape, value, elementBytes));
        }
    }
}
