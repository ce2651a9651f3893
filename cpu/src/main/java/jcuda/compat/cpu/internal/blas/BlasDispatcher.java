package jcuda.compat.cpu.internal.blas;

import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import jcuda.compat.blas.internal.library.CublasLibrary;
import jcuda.compat.cpu.internal.device.Initialization;
import jcuda.compat.cpu.internal.device.ThreadState;
import jcuda.compat.cpu.internal.dispatch.Body;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.openblas.OpenBlas;

/**
 * Dispatches cuBLAS's second API. In place of a handle, a body takes the {@link BlasHandle} or a {@link Routine} on it.
 * One without a handle may start with the name of its function.
 */
public class BlasDispatcher extends Dispatcher {
    static final Map<String, Body> BODIES = Body.allIn(
            LibraryInformation.class,
            CallLog.class,
            BlasHandle.class,
            Classic.class,
            Transfers.class,
            Level1.class,
            Reductions.class,
            Level1Ex.class,
            MatrixVector.class,
            OuterProducts.class,
            Level3.class,
            RankUpdates.class,
            Level3Ex.class,
            Extensions.class,
            Batches.class,
            Solvers.class);

    /**
     * Loads OpenBLAS.
     *
     * @throws UnsatisfiedLinkError if that fails
     */
    public BlasDispatcher() {
        super(BODIES);
        OpenBlas.require();
    }

    @Override
    protected final Object run(Method function, Body body, List<Object> arguments) {
        if (!body.anytime()) {
            ThreadState.current().refuseInHostFunction();
            Initialization.initialize();
            CallLog.record(function, arguments);
        }
        if (body.takes(Routine.class)) {
            return runRoutine(function, body, arguments);
        } else if (body.takes(BlasHandle.class)) {
            return body.run(handleOf(arguments), arguments.subList(1, arguments.size()));
        }
        return body.takes(String.class) ? body.run(body.function(), arguments) : body.run(arguments);
    }

    @Override
    protected Object fail(Method function, StatusException failure) {
        return failure.statusIn(CublasLibrary.INSTANCE);
    }

    /** Runs a routine, and returns the function's result. */
    Object runRoutine(Method function, Body body, List<Object> arguments) {
        compute(function, body, handleOf(arguments), arguments.subList(1, arguments.size()));
        return CUBLAS_STATUS_SUCCESS;
    }

    static void compute(Method function, Body body, BlasHandle handle, List<Object> arguments) {
        String name = body.function().substring("cublas".length()).toLowerCase(Locale.ROOT);
        try (Routine call = new Routine(name, function.getName().endsWith("_64"), handle)) {
            body.run(call, arguments);
            call.submit();
        }
    }

    private static BlasHandle handleOf(List<Object> arguments) {
        return BlasHandle.HANDLES.get((Long) arguments.get(0));
    }
}
