package jcuda.compat.cpu.internal.blas;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.device.Work;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Bytes;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.openblas.OpenBlas;
import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.internal.shape.Footprint;
import jcuda.compat.internal.shape.Shape;

/**
 * One call of a BLAS routine. Its body checks the arguments and adds steps, and only when all of that has succeeded do
 * the steps run, as one piece of work on the handle's stream. So a call that is refused has changed nothing.
 */
final class Routine implements AutoCloseable {
    private final boolean wide;
    private final Work work;
    private final boolean scalarsOnDevice;
    private final List<Runnable> steps = new ArrayList<>();
    private String name;
    private boolean waits;
    private boolean rehearsing;
    private boolean hasWork;

    /** Takes BLAS's name for it, such as {@code sgemm}. */
    Routine(String name, boolean wide, BlasHandle handle) {
        this.name = name;
        this.wide = wide;
        this.work = new Work(handle.stream());
        this.scalarsOnDevice = handle.hasScalarsOnDevice();
    }

    String name() {
        return name;
    }

    /** Whether it is a 64-bit form. */
    boolean isWide() {
        return wide;
    }

    ElementType precision() {
        return ElementType.ofRoutine(name);
    }

    /** Goes on as another routine, such as the one that the types of an {@code Ex} form select. */
    Routine as(String other) {
        name = other;
        return this;
    }

    Routine as(ElementType precision, String stem) {
        return as(precision.letter() + stem);
    }

    /** The name of another routine in the same precision. */
    String sibling(String stem) {
        return precision().letter() + stem;
    }

    /** A matrix that an operation turns into one of this shape. */
    Operand matrix(String label, long address, char operation, long rows, long cols, long ld) {
        return operation == 'N' ? matrix(label, address, rows, cols, ld) : matrix(label, address, cols, rows, ld);
    }

    Operand matrix(String label, long address, long rows, long cols, long ld) {
        return new Operand.Placed(
                label, footprint(address, rows, cols, ld), partlyUsed(label, address, rows, cols, ld));
    }

    /** A symmetric or triangular matrix. Whichever triangle counts, it has the diagonal's places. */
    Operand square(String label, long address, long order, long ld) {
        return new Operand.Placed(
                label, footprint(address, 1, order, ld + 1), partlyUsed(label, address, order, order, ld));
    }

    /** A rectangle of which other operands may have some elements, such as the unused corners of a band. */
    Operand partlyUsed(String label, long address, long rows, long cols, long ld) {
        Sizes.requireLeading(label, ld, rows);
        return () -> Storage.strided(
                elements(label, address, Shape.pitched(rows, cols, ld).end()), ld);
    }

    Footprint footprint(long address, long rows, long cols, long ld) {
        int bytes = precision().bytes();
        // Sizes that overflow are refused with the range.
        return Shape.times(Shape.pitched(rows, cols, ld).end(), bytes) > Long.MAX_VALUE / 2
                ? Footprint.linear(address, 0)
                : new Footprint(address, rows * bytes, cols, ld * bytes);
    }

    /** A triangle of this order, without gaps. */
    Operand packed(String label, long address, long order) {
        return () -> Storage.plain(indexed(label, address, order * (order + 1) / 2));
    }

    /** A vector of level 2. */
    Operand vector(String label, long address, long length, long increment) {
        StatusException.require(increment != 0, "the increment of " + label + " is 0");
        return new Operand.Placed(
                label,
                footprint(address, 1, length, Math.abs(increment)),
                () -> Storage.strided(
                        indexed(label, address, Sizes.span(length, increment)), length > 1 ? increment : 1));
    }

    /** Returns where the CPU finds that many elements of device memory. */
    long elements(String label, long address, long count) {
        return device(label, address, count, precision().bytes());
    }

    long device(String label, long address, long count, int elementBytes) {
        if (count == 0) {
            return 0;
        }
        long storage = work.device(label, address, Shape.times(count, elementBytes));
        if (address % elementBytes != 0) {
            throw Status.INVALID_VALUE.because(label + " is not aligned to its elements of " + elementBytes + " bytes");
        }
        return storage;
    }

    Operand scalar(String label, long address) {
        return scalar(label, address, precision().bytes());
    }

    Operand realScalar(String label, long address) {
        return scalar(label, address, precision().real().bytes());
    }

    /** Bytes that lie where the pointer mode says. Those on the host count as they are now. */
    Operand scalar(String label, long address, int bytes) {
        return () -> {
            if (scalarsOnDevice) {
                return Storage.plain(work.device(label + ", in the device's pointer mode,", address, bytes));
            }
            long copy = work.scratch(bytes);
            Bytes.copy(copy, onHost(label, address, bytes), bytes);
            return Storage.plain(copy);
        };
    }

    /** A scalar that the routine writes. For one on the host, the call waits. */
    Storage result(String label, long address, int bytes) {
        waits |= !scalarsOnDevice;
        return scalarsOnDevice ? scalar(label, address, bytes).resolve() : Storage.plain(onHost(label, address, bytes));
    }

    /** Whether a scalar is zero. For one on the device, that has to wait for the stream. */
    boolean isZero(Operand scalar) {
        long address = scalar.resolve().address();
        if (scalarsOnDevice) {
            awaitStream();
        }
        return precision().isZero(address);
    }

    Storage constant(double value) {
        long address = work.scratch(precision().bytes());
        precision().put(address, value, 0);
        return Storage.plain(address);
    }

    /** An uninitialised matrix without gaps. With one row it is a vector. */
    Storage temporary(long rows, long cols) {
        return Storage.strided(
                scratch(Shape.times(Shape.times(rows, cols), precision().bytes())), Math.max(rows, 1));
    }

    long scratch(long bytes) {
        return work.scratch(bytes);
    }

    /** Lets the checks read device memory, which earlier work may have yet to write. */
    void awaitStream() {
        work.stream().awaitClear();
    }

    /** Adds a call of OpenBLAS's routine of the same name. */
    void addItself(Object... arguments) {
        add(name, arguments);
    }

    /** Adds a call of one of OpenBLAS's routines, whose arguments may also be {@link Operand}s, and lists. */
    void add(String routine, Object... arguments) {
        hasWork = true;
        if (!rehearsing) {
            Object[] resolved = Stream.of(arguments)
                    .flatMap(argument -> argument instanceof List<?> several ? several.stream() : Stream.of(argument))
                    .map(argument -> argument instanceof Operand operand ? operand.resolve() : argument)
                    .toArray();
            add(() -> OpenBlas.run(routine, resolved));
        }
    }

    void add(Runnable step) {
        steps.add(step);
    }

    /** Runs a body for its checks of sizes and constants alone, and returns whether it would call OpenBLAS. */
    boolean rehearse(Runnable body) {
        rehearsing = true;
        body.run();
        rehearsing = false;
        return hasWork;
    }

    boolean isRehearsing() {
        return rehearsing;
    }

    void submit() {
        if (!steps.isEmpty()) {
            work.submit(waits, () -> steps.forEach(Runnable::run));
        }
    }

    @Override
    public void close() {
        work.close();
    }

    /** Elements whose real parts OpenBLAS counts with an int. */
    private long indexed(String label, long address, long count) {
        long storage = elements(label, address, count);
        Sizes.within32Bits(label, 2 * count);
        return storage;
    }

    private static long onHost(String label, long address, int bytes) {
        return Host.checked(label + ", in the host's pointer mode,", address, bytes);
    }
}
