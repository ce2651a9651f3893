package jcuda.compat.cpu.internal.cuda;

import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;
import jcuda.compat.cpu.internal.call.Body;
import jcuda.compat.cpu.internal.call.Dispatcher;
import jcuda.compat.cpu.internal.call.Fault;
import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.Caller;
import jcuda.compat.cpu.internal.device.Context;
import jcuda.compat.cpu.internal.device.Driver;

/** Dispatches the runtime or the driver. A body may start with the {@link Api} or the call's {@link Context}. */
public final class CudaDispatcher extends Dispatcher {
    private static final Map<String, Body> BODIES = Body.allIn(
            Errors.class,
            Devices.class,
            Peers.class,
            Contexts.class,
            ContextSettings.class,
            DeviceMemory.class,
            HostMemory.class,
            ManagedMemory.class,
            PointerAttributes.class,
            Fills.class,
            LinearCopies.class,
            BoxCopies.class,
            DriverBoxCopies.class,
            CudaArrays.class,
            ArrayCopies.class,
            Streams.class,
            StreamWork.class,
            Events.class);

    private final Api api;

    public CudaDispatcher(Api api) {
        super(BODIES);
        this.api = api;
    }

    @Override
    protected Object run(Method function, Body body, List<Object> arguments) {
        if (!body.anytime()) {
            Caller.current().refuseInHostFunction();
            if (api == Api.RUNTIME) {
                Driver.initialize();
            }
            Driver.requireInitialized();
        }
        if (body.takes(Context.class)) {
            return body.run(api.context(), arguments);
        }
        return body.takes(Api.class) ? body.run(api, arguments) : body.run(arguments);
    }

    @Override
    protected Object fail(Method function, Fault fault) {
        if (api == Api.DRIVER) {
            return fault.inDriver();
        }
        if (fault != Fault.NOT_READY) {
            Caller.current().setLastError(fault.inRuntime());
        }
        return fault.inRuntime();
    }
}
