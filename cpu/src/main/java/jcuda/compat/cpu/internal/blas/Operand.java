package jcuda.compat.cpu.internal.blas;

import jcuda.compat.cpu.internal.openblas.Storage;
import jcuda.compat.internal.shape.Footprint;

/** An argument in memory. Its range is checked only if the routine has work to do, as an empty one may be null. */
@FunctionalInterface
interface Operand {
    Storage resolve();

    /** An operand with the elements that a routine is certain to use. */
    record Placed(String label, Footprint footprint, Operand operand) implements Operand {
        @Override
        public Storage resolve() {
            return operand.resolve();
        }
    }
}
