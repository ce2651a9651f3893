package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.internal.shape.Footprint;

/** Refuses a routine that writes over what it reads. On a GPU, its result would depend on the order of the threads. */
final class Aliasing {
    private Aliasing() {}

    static void refuse(Routine call, Operand written, Operand... read) {
        for (Operand each : read) {
            if (overlap(call, written, each)) {
                throw Status.INVALID_VALUE.because(
                        ((Operand.Placed) written).label() + " is written, but shares elements with "
                                + ((Operand.Placed) each).label() + ", which is read");
            }
        }
    }

    /** The same for operands that are not read if their factor is zero. */
    static void refuseUnlessZero(Routine call, Operand factor, Operand written, Operand... read) {
        for (Operand each : read) {
            if (overlap(call, written, each) && !call.isZero(factor)) {
                refuse(call, written, each);
            }
        }
    }

    /** The vectors of level 1 may be the very same, since each element depends on itself alone. */
    static void refuseShifted(Footprint x, Footprint y) {
        if (!x.equals(y) && x.overlaps(y)) {
            throw Status.INVALID_VALUE.because("x and y share some of their elements, but are not the same vector");
        }
    }

    /** A range that is out of bounds is the plainer mistake, and is reported first. */
    private static boolean overlap(Routine call, Operand written, Operand read) {
        boolean overlap = !call.isRehearsing()
                && written instanceof Operand.Placed target
                && read instanceof Operand.Placed source
                && target.footprint().overlaps(source.footprint());
        if (overlap) {
            written.resolve();
            read.resolve();
        }
        return overlap;
    }
}
