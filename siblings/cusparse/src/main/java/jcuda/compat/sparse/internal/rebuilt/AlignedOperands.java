package jcuda.compat.sparse.internal.rebuilt;

import java.util.ArrayList;
import java.util.List;
import jcuda.compat.internal.arguments.DeviceScratch;
import jcuda.compat.internal.shape.Shape;

/**
 * The generic API refuses or faults on arrays that do not start at a multiple of 16 bytes. The old functions took any,
 * such as one row of a matrix. Such an array is replaced by a copy, and each method returns the address to use.
 */
final class AlignedOperands {
    static final int ALIGNMENT = 16;

    private final DeviceScratch scratch;
    private final List<Runnable> writeBacks = new ArrayList<>();

    AlignedOperands(DeviceScratch scratch) {
        this.scratch = scratch;
    }

    long read(long address, long bytes) {
        long copy = roomFor(address, bytes);
        if (copy != address) {
            scratch.copy(copy, address, Shape.linear(bytes));
        }
        return copy;
    }

    /** For an array that is written whole. */
    long written(long address, long bytes) {
        return writtenBack(roomFor(address, bytes), address, Shape.linear(bytes));
    }

    /** For one that is read too. What lies between its lines is not written back. */
    long updated(long address, Shape lines) {
        return writtenBack(read(address, lines.end()), address, lines);
    }

    /** To be called once all steps have succeeded. */
    void writeBack() {
        writeBacks.forEach(Runnable::run);
    }

    private long roomFor(long address, long bytes) {
        return address % ALIGNMENT == 0 || bytes == 0 ? address : scratch.allocate(bytes);
    }

    private long writtenBack(long copy, long address, Shape shape) {
        if (copy != address) {
            writeBacks.add(() -> scratch.copy(address, copy, shape));
        }
        return copy;
    }
}
