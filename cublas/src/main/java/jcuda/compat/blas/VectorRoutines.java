package jcuda.compat.blas;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.function.ObjLongConsumer;
import jcuda.compat.Device;
import jcuda.compat.Memory;

/** Level 1 of BLAS. */
record VectorRoutines(Device device, SharedHandle handle) {
    /** A routine that gives one number, and writes it to the address. */
    record Reduction(Memory<?> x, Memory<?> y, ObjLongConsumer<RoutineCall> routine) {}

    void axpy(Scalar alpha, Memory<?> x, Memory<?> y) {
        requireSameLength(x, y);
        handle.compute(
                Operands.writing(device, y).readingInPlace("x", x).scaledBy(alpha),
                call -> call.routines()
                        .axpy_64(x.length(), call.at(alpha), call.at(x), x.stride(), call.at(y), y.stride()));
    }

    void scal(Scalar alpha, Memory<?> x) {
        handle.compute(
                Operands.writing(device, x).scaledBy(alpha),
                call -> call.routines().scal_64(x.length(), call.at(alpha), call.at(x), x.stride()));
    }

    static Reduction dot(Memory<?> x, Memory<?> y) {
        requireSameLength(x, y);
        return new Reduction(
                x,
                y,
                (call, result) ->
                        call.routines().dot_64(x.length(), call.at(x), x.stride(), call.at(y), y.stride(), result));
    }

    static Reduction nrm2(Memory<?> x) {
        return new Reduction(
                x, x, (call, result) -> call.routines().nrm2_64(x.length(), call.at(x), x.stride(), result));
    }

    static Reduction asum(Memory<?> x) {
        return new Reduction(
                x, x, (call, result) -> call.routines().asum_64(x.length(), call.at(x), x.stride(), result));
    }

    double toHost(Reduction reduction) {
        double[] value = {0};
        handle.compute(Operands.readingOnly(device, reduction.x).reading("y", reduction.y), call -> {
            long result = call.resultOnHost();
            reduction.routine.accept(call, result);
            value[0] = call.precision().read(result);
        });
        return value[0];
    }

    void toDevice(Reduction reduction, Memory<?> result) {
        Scalar target = Scalar.of(result);
        handle.compute(
                Operands.writing(device, result)
                        .reading("x", reduction.x)
                        .reading("y", reduction.y)
                        .withResultOnDevice(),
                call -> reduction.routine.accept(call, call.at(target)));
    }

    /** BLAS counts from 1, and gives 0 for an empty vector. */
    long iamax(Memory<?> x) {
        long[] position = {0};
        handle.compute(Operands.readingOnly(device, x), call -> {
            long result = call.resultOnHost();
            call.routines().iamax_64(x.length(), call.at(x), x.stride(), result);
            position[0] = memory().getLong(result);
        });
        return position[0];
    }

    void iamax(Memory<?> x, Memory<long[]> result) {
        Scalar target = Scalar.of(result);
        Operands.requireReachable(device, result);
        handle.compute(
                Operands.readingOnly(device, x).withResultOnDevice(),
                call -> call.routines().iamax_64(x.length(), call.at(x), x.stride(), call.at(target)));
    }

    private static void requireSameLength(Memory<?> x, Memory<?> y) {
        if (x.length() != y.length()) {
            throw new IllegalArgumentException(
                    "The vectors differ in length: x has " + x.length() + " elements, and y has " + y.length());
        }
    }
}
