package jcuda.compat.cpu.siblings.internal.solver;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcusolver.cusolverPrecType.CUSOLVER_C_32F;
import static jcuda.jcusolver.cusolverPrecType.CUSOLVER_C_64F;
import static jcuda.jcusolver.cusolverPrecType.CUSOLVER_R_32F;
import static jcuda.jcusolver.cusolverPrecType.CUSOLVER_R_64F;
import static jcuda.jcusolver.cusolverStatus.CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.Element;

/** The objects that hold settings and reports. LAPACK's direct methods need none of the settings. */
final class SolverSettings {
    private static final HandleTable<Map<String, Integer>> HANDLES =
            new HandleTable<>("object of settings", Status.INVALID_VALUE);
    private static final int USUAL_ITERATIONS = 50;

    private SolverSettings() {}

    static Element precisionOf(long parameters) {
        return switch (HANDLES.get(parameters).getOrDefault("cusolverDnIRSParamsSetSolverMainPrecision", 0)) {
            case CUSOLVER_R_32F -> Element.S;
            case CUSOLVER_R_64F -> Element.D;
            case CUSOLVER_C_32F -> Element.C;
            case CUSOLVER_C_64F -> Element.Z;
            default ->
                throw Status.INVALID_VALUE
                        .because("the main precision has not been set to one of 32 or 64 bits")
                        .reportedAs(CUSOLVER_STATUS_IRS_PARAMS_INVALID_PREC);
        };
    }

    @Implements({"cusolverDnCreate{Params,SyevjInfo,GesvdjInfo}", "cusolverDnIRS{Params,Infos}Create"})
    static void create(long settings) {
        Host.putLong(settings, HANDLES.add(new ConcurrentHashMap<>()));
    }

    @Implements({"cusolverDnDestroy{Params,SyevjInfo,GesvdjInfo}", "cusolverDnIRS{Params,Infos}Destroy"})
    static void destroy(long settings) {
        HANDLES.remove(settings);
    }

    @Implements({
        "cusolverDnIRSParamsSet{RefinementSolver,SolverMainPrecision,SolverLowestPrecision}",
        "cusolverDnIRSParamsSetMaxIters{,Inner}",
        "cusolverDnX{syevj,gesvdj}SetMaxSweeps",
        "cusolverDnX{syevj,gesvdj}SetSortEig"
    })
    static void set(String function, long settings, int value) {
        HANDLES.get(settings).put(function, value);
    }

    @Implements("cusolverDnIRSParamsSetSolverPrecisions")
    static void setPrecisions(long settings, int main, int lowest) {
        set("cusolverDnIRSParamsSetSolverMainPrecision", settings, main);
    }

    @Implements("cusolverDnSetAdvOptions")
    static void setAlgorithm(long settings, int routine, int algorithm) {
        HANDLES.get(settings);
    }

    @Implements({"cusolverDnIRSParamsSetTol{,Inner}", "cusolverDnX{syevj,gesvdj}SetTolerance"})
    static void setTolerance(long settings, double tolerance) {
        HANDLES.get(settings);
    }

    @Implements("cusolverDnIRSParams{Enable,Disable}Fallback")
    static void setFallback(long settings) {
        HANDLES.get(settings);
    }

    @Implements("cusolverDnIRS{Params,Infos}GetMaxIters")
    static void getLimit(long settings, long limit) {
        Host.putInt(limit, HANDLES.get(settings).getOrDefault("cusolverDnIRSParamsSetMaxIters", USUAL_ITERATIONS));
    }

    /** A solve in full precision takes no iterations. */
    @Implements("cusolverDnIRSInfosGet{,Outer}Niters")
    static void getIterations(long settings, long iterations) {
        HANDLES.get(settings);
        Host.putInt(iterations, 0);
    }

    /** A direct method takes no sweeps, and leaves nothing off the diagonal. */
    @Implements({"cusolverDnX{syevj,gesvdj}GetSweeps", "cusolverDnX{syevj,gesvdj}GetResidual"})
    static void getReport(String function, long handle, long settings, long result) {
        HANDLES.get(settings);
        int bytes = function.endsWith("Sweeps") ? Integer.BYTES : Double.BYTES;
        memory().zero(Host.checked("the result", result, bytes), bytes);
    }
}
