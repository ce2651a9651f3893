package jcuda.compat.blas.internal.selftest;

import java.util.function.Predicate;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;

/** What {@code doctor} computes to see that cuBLAS works. */
public final class DotProduct implements Predicate<Memory<float[]>> {
    @Override
    public boolean test(Memory<float[]> twos) {
        return Blas.open(twos.device()).dot(twos, twos) == 4.0 * twos.length();
    }
}
