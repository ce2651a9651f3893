package jcuda.compat.cpu.siblings.internal.solver;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcusolver.cusolverEigMode.CUSOLVER_EIG_MODE_VECTOR;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.openblas.OpenBlas;
import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.cpu.siblings.internal.call.Call;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.shape.Shape;

/** Calls LAPACK in one precision, on operands whose ranges it has checked. */
record Lapack(Call call, Element type) {
    /** Stands for a workspace and its size among the arguments. */
    enum Workspace {
        WORK,
        /** Only the complex routines have this one. */
        REAL_WORK,
        INT_WORK
    }

    /** In the precision that the function's name gives. */
    static Lapack of(Call call) {
        return new Lapack(call, call.element());
    }

    static Lapack of(Call call, int dataType) {
        return new Lapack(call, Element.ofLapack(dataType));
    }

    static char triangle(int uplo) {
        return "LU".charAt(StatusException.requireWithin("uplo", uplo, 0, 1));
    }

    static char side(int side) {
        return "LR".charAt(StatusException.requireWithin("side", side, 0, 1));
    }

    static boolean wantsVectors(int jobz) {
        return StatusException.requireWithin("jobz", jobz, 0, 1) == CUSOLVER_EIG_MODE_VECTOR;
    }

    char operation(int trans) {
        return (type.isComplex() ? "NTC" : "NTT").charAt(StatusException.requireWithin("trans", trans, 0, 2));
    }

    Lapack real() {
        return new Lapack(call, type.real());
    }

    /** Picks the name that a routine has for real or for complex numbers. */
    String either(String real, String complex) {
        return type.isComplex() ? complex : real;
    }

    Storage matrix(String name, long address, long rows, long cols, long leading) {
        Call.size("the rows of " + name, rows);
        Call.size("the columns of " + name, cols);
        StatusException.require(
                Call.size("the leading dimension of " + name, leading) >= Math.max(rows, 1),
                "the leading dimension of " + name + " is too small");
        long span =
                rows == 0 || cols == 0 ? 0 : Shape.pitched(rows, cols, leading).end();
        return Storage.strided(call.device(name, address, span, type.bytes()), leading);
    }

    Storage vector(String name, long address, long count) {
        return Storage.plain(call.device(name, address, Math.max(count, 0), type.bytes()));
    }

    Storage temporary(long rows, long cols) {
        return Storage.strided(call.scratch(Shape.times(rows, cols), type.bytes()), Math.max(rows, 1));
    }

    Storage temporary(long count) {
        return Storage.plain(call.scratch(count, type.bytes()));
    }

    Storage constant(double value) {
        Storage storage = temporary(1);
        type.write(storage.address(), Values.of(value), 0, 1);
        return storage;
    }

    /** The part of a matrix that starts at this element. */
    Storage from(Storage matrix, long row, long col) {
        long leading = matrix.stride().orElseThrow();
        return Storage.strided(matrix.address() + (row + col * leading) * type.bytes(), leading);
    }

    Storage copy(Storage matrix, long rows, long cols) {
        Storage copy = temporary(rows, cols);
        copy(matrix, rows, cols, copy);
        return copy;
    }

    void copy(Storage matrix, long rows, long cols, Storage target) {
        blas("lacpy", 'A', rows, cols, matrix, target);
    }

    /** Pivots for LAPACK to read. It would follow one that is out of range. */
    Storage pivots(int[] pivots, long rows, boolean signed) {
        Storage storage = Storage.plain(call.scratch(pivots.length, Integer.BYTES));
        for (int pivot : pivots) {
            StatusException.requireWithin("a pivot", signed ? Math.abs(pivot) : pivot, 1, (int) rows);
        }
        ArrayArguments.write("cuSOLVER", "pivots", pivots, pivots.length, storage.address());
        return storage;
    }

    /** Calls a routine that has no {@code info}. */
    void blas(String routine, Object... arguments) {
        OpenBlas.run(type.name().toLowerCase(Locale.ROOT) + routine, arguments);
    }

    /** Calls a routine, after asking it for the sizes of its workspaces, and returns its {@code info}. */
    int run(String routine, Object... arguments) {
        Map<Workspace, Storage> spaces = new EnumMap<>(Workspace.class);
        Map<Workspace, Long> sizes = new EnumMap<>(Workspace.class);
        Stream.of(arguments)
                .filter(Workspace.class::isInstance)
                .forEach(each -> spaces.put((Workspace) each, constant(0)));
        if (!spaces.isEmpty()) {
            run(routine, arguments, spaces, sizes);
            spaces.forEach((workspace, answer) -> sizes.put(workspace, sizeIn(workspace, answer.address())));
            spaces.replaceAll((workspace, answer) -> temporary(sizes.getOrDefault(workspace, 1L)));
        }
        return run(routine, arguments, spaces, sizes);
    }

    /** Gives a routine's {@code info} to the program. It is checked first, so that a refused call changes nothing. */
    void report(long info, IntSupplier routine) {
        long storage = call.device("info", info, 1, Integer.BYTES);
        memory().putInt(storage, routine.getAsInt());
    }

    /** A size in single precision may have been rounded down. */
    private long sizeIn(Workspace workspace, long answer) {
        return workspace == Workspace.INT_WORK
                ? Math.max(memory().getInt(answer), 1)
                : (long) (type.real().read(answer, 1).re(0) * (1 + 0x1p-20)) + 1;
    }

    private int run(String routine, Object[] arguments, Map<Workspace, Storage> spaces, Map<Workspace, Long> sizes) {
        List<Object> all = new ArrayList<>();
        for (Object argument : arguments) {
            if (argument instanceof Workspace workspace) {
                if (workspace != Workspace.REAL_WORK || type.isComplex()) {
                    all.addAll(
                            List.of(Objects.requireNonNull(spaces.get(workspace)), sizes.getOrDefault(workspace, -1L)));
                }
            } else if (argument instanceof Optional<?> optional) {
                optional.ifPresent(all::add);
            } else {
                all.add(argument);
            }
        }
        long info = call.scratch(1, Integer.BYTES);
        all.add(Storage.plain(info));
        LapackThread.run(() -> blas(routine, all.toArray()));
        StatusException.require(
                memory().getInt(info) >= 0, "LAPACK's " + routine + " refuses its argument " + -memory().getInt(info));
        return memory().getInt(info);
    }
}
