package jcuda.compat.cpu.siblings.internal.fft;

import java.util.List;
import jcuda.compat.cpu.siblings.internal.call.SiblingLibrary;
import jcuda.compat.fft.internal.library.CufftLibrary;
import org.jtransforms.fft.DoubleFFT_1D;
import org.visnow.jlargearrays.LargeArray;

/** cuFFT, on JTransforms. */
public final class CpuCufft extends SiblingLibrary {
    public CpuCufft() {
        super(CufftLibrary.INSTANCE, List.of(11, 3, 0), CpuPlan.class);
    }

    @Override
    public List<Class<?>> dependencies() {
        return List.of(DoubleFFT_1D.class, LargeArray.class);
    }
}
