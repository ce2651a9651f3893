package jcuda.compat.cpu.siblings.internal.solver;

import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.cpu.internal.openblas.OpenBlas;
import jcuda.compat.cpu.siblings.internal.call.LibraryHandle;
import jcuda.compat.cpu.siblings.internal.call.SiblingLibrary;
import jcuda.compat.solver.internal.library.CusolverLibrary;

/** The dense part of cuSOLVER. */
public final class CpuCusolver extends SiblingLibrary {
    public CpuCusolver() {
        super(
                CusolverLibrary.INSTANCE,
                List.of(11, 7, 1),
                LibraryHandle.class,
                SolverSettings.class,
                Factorizations.class,
                Reflectors.class,
                Eigenvalues.class,
                SingularValues.class,
                Refinement.class);
    }

    /** The functions that CUDA 13 has dropped run on those with an X in their names. */
    @Override
    public boolean has(String function) {
        Matcher dropped = Pattern.compile("cusolverDn(Potr|Ge[qts]|Syevd)").matcher(function);
        return dropped.lookingAt() || super.has(function);
    }

    @Override
    public Dispatcher dispatcherOf(Class<?> api) {
        OpenBlas.require();
        return super.dispatcherOf(api);
    }
}
