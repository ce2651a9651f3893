package jcuda.compat.cpu.internal.call;

import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jcuda.compat.internal.backend.Explanations;
import jcuda.compat.internal.link.Carrier;
import org.jspecify.annotations.Nullable;

/**
 * Sends each call of a C-level interface to its {@link Body}, and answers "not supported" where there is none. One body
 * serves the twins of the runtime and the driver, or all forms of a BLAS routine.
 */
public abstract class Dispatcher {
    private static final Pattern OF_THE_GPU_ALONE = Pattern.compile("Ipc|GL|Graphics|Profiler|^cuMem");

    private final Map<String, Body> bodies;

    protected Dispatcher(Map<String, Body> bodies) {
        this.bodies = bodies;
    }

    /** Returns an object whose methods are dispatched here. */
    public final <T> T implement(Class<T> api) {
        Map<String, Body> byMethod = new HashMap<>();
        for (Method function : api.getMethods()) {
            Body body = bodies.get(function.getName().replace("_v2", "").replace("_64", ""));
            if (body != null) {
                byMethod.put(function.getName(), body);
            }
        }
        return api.cast(Proxy.newProxyInstance(
                api.getClassLoader(),
                new Class<?>[] {api},
                (proxy, function, arguments) -> function.getDeclaringClass() == Object.class
                        ? function.invoke(this, arguments)
                        : call(
                                function,
                                byMethod.get(function.getName()),
                                arguments == null ? List.of() : List.of(arguments))));
    }

    /** The functions that have a body. */
    public final Set<String> functions() {
        return bodies.keySet();
    }

    /** Supplies what the body needs, runs it, and returns the function's result. */
    protected abstract Object run(Method function, Body body, List<Object> arguments);

    /** Records a failure as the library does, and returns the function's result. */
    protected abstract Object fail(Method function, Fault fault);

    /** Whether the function reports on the call before it, whose explanation must then stay. */
    protected boolean reportsLastCall(Method function) {
        return false;
    }

    private Object call(Method function, @Nullable Body body, List<Object> arguments) {
        if (!reportsLastCall(function)) {
            Explanations.take();
        }
        try {
            if (body == null) {
                throw unsupported(function.getName());
            }
            // As in a native call. Else the facade could take every carrier, and wait for work that has lost its own.
            return Carrier.stayingOn(() -> run(function, body, arguments));
        } catch (Refusal refusal) {
            if (refusal.fault() != Fault.NOT_READY) {
                Explanations.leave(refusal.explanation());
            }
            return fail(function, refusal.fault());
        }
    }

    private static Refusal unsupported(String function) {
        return Fault.NOT_SUPPORTED.because(
                OF_THE_GPU_ALONE.matcher(function).find()
                        ? "this function needs a GPU, and the CPU back end is in use"
                        : "kernels need a GPU: the CPU back end has no modules, launches, textures or graphs");
    }
}
