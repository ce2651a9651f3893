package jcuda.compat.cpu.siblings.internal.rand;

import java.util.List;
import jcuda.compat.cpu.siblings.internal.call.SiblingLibrary;
import jcuda.compat.rand.internal.library.CurandLibrary;
import org.apache.commons.math3.special.Erf;

/** cuRAND, from the published algorithms of its generators. */
public final class CpuCurand extends SiblingLibrary {
    public CpuCurand() {
        super(CurandLibrary.INSTANCE, List.of(10, 3, 7), CpuGenerator.class);
    }

    @Override
    public List<Class<?>> dependencies() {
        return List.of(Erf.class);
    }
}
