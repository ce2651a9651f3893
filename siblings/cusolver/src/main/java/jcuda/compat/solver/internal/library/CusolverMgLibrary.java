package jcuda.compat.solver.internal.library;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import jcuda.compat.blas.internal.library.CublasLibrary;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.JitLinkLibrary;
import jcuda.compat.internal.library.NativeLibrary;

/** NVIDIA's solvers for several GPUs, which are a file of their own. */
public final class CusolverMgLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new CusolverMgLibrary();

    @Override
    public String title() {
        return "cuSOLVERMg";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return CusolverLibrary.INSTANCE.statuses();
    }

    @Override
    public List<FileName> files() {
        return List.of(
                new FileName(13, "libcusolverMg.so.12", "cusolverMg64_12.dll"),
                new FileName(12, "libcusolverMg.so.11", "cusolverMg64_11.dll"),
                new FileName(11, "libcusolverMg.so.11", "cusolverMg64_11.dll"));
    }

    @Override
    public List<NativeLibrary> dependencies() {
        return List.of(CublasLibrary.INSTANCE, JitLinkLibrary.INSTANCE);
    }

    @Override
    public Optional<Packages> packages() {
        return Optional.of(new Packages("libcusolver", "cusolver"));
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.jcusolver.JCusolverMg");
    }
}
