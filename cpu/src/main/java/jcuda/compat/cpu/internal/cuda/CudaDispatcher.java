package jcuda.compat.cpu.internal.cuda;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.device.Initialization;
import jcuda.compat.cpu.internal.device.ThreadState;
import jcuda.compat.cpu.internal.dispatch.Body;
import jcuda.compat.cpu.internal.dispatch.Dispatcher;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.graph.CaptureFunctions;
import jcuda.compat.cpu.internal.graph.ExecutableFunctions;
import jcuda.compat.cpu.internal.graph.GraphFunctions;
import jcuda.compat.cpu.internal.graph.NodeFunctions;

/** Dispatches the runtime or the driver. A body may start with the {@link Api} or the call's {@link CpuContext}. */
public final class CudaDispatcher extends Dispatcher {
    private static final Map<String, Body> BODIES = Body.allIn(
            ErrorFunctions.class,
            DeviceFunctions.class,
            Peers.class,
            ContextFunctions.class,
            ContextSettings.class,
            DeviceMemory.class,
            HostMemory.class,
            ManagedMemoryFunctions.class,
            PointerAttributes.class,
            Memsets.class,
            LinearCopies.class,
            RuntimeBoxCopies.class,
            DriverBoxCopies.class,
            CudaArrays.class,
            ArrayCopies.class,
            StreamFunctions.class,
            StreamWork.class,
            EventFunctions.class,
            CaptureFunctions.class,
            GraphFunctions.class,
            NodeFunctions.class,
            MemoryNodes.class,
            ExecutableFunctions.class);

    private static final Pattern WITHOUT_KERNELS = Pattern.compile("Ipc|GL|Graphics|Profiler|^cuMem");

    private final Api api;

    public CudaDispatcher(Api api) {
        super(BODIES);
        this.api = api;
    }

    @Override
    protected Object run(Method function, Body body, List<Object> arguments) {
        if (!body.anytime()) {
            ThreadState.current().refuseInHostFunction();
            if (api == Api.RUNTIME) {
                Initialization.initialize();
            }
            Initialization.requireInitialized();
        }
        if (body.takes(CpuContext.class)) {
            return body.run(api.context(), arguments);
        }
        return body.takes(Api.class) ? body.run(api, arguments) : body.run(arguments);
    }

    @Override
    protected Object fail(Method function, StatusException failure) {
        Status status = failure.status();
        if (api == Api.DRIVER) {
            return status.inDriver();
        }
        if (status != Status.NOT_READY) {
            ThreadState.current().setLastError(status.inRuntime());
        }
        return status.inRuntime();
    }

    @Override
    protected String whyMissing(String function) {
        return WITHOUT_KERNELS.matcher(function).find()
                ? super.whyMissing(function)
                : "kernels need a GPU: the CPU back end has no modules, launches, textures or graphs";
    }
}
