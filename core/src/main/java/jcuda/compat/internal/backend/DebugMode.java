package jcuda.compat.internal.backend;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;

/** Puts a watcher between the C-level interfaces and their callers. When it is off, nothing stands there. */
public final class DebugMode {
    private static final Set<String> OFF = Set.of("false", "0", "off", "no");
    // A bare -Djcuda.debug gives an empty value.
    private static final boolean ON = "".equals(System.getProperty("jcuda.debug"))
            || Settings.get("jcuda.debug")
                    .filter(value -> !OFF.contains(value.toLowerCase(Locale.ROOT)))
                    .isPresent();

    private DebugMode() {}

    public static boolean isOn() {
        return ON;
    }

    static <T> T watch(Class<T> api, T implementation) {
        if (!ON) {
            return implementation;
        }
        return api.cast(Proxy.newProxyInstance(api.getClassLoader(), new Class<?>[] {api}, (proxy, function, given) -> {
            List<Object> arguments = given == null ? List.of() : List.of(given);
            LiveAllocations.beforeCall(function.getName(), arguments);
            Object result;
            try {
                result = function.invoke(implementation, given);
            } catch (InvocationTargetException e) {
                throw e.getTargetException();
            }
            if (!(result instanceof Integer status)) {
                return result;
            }
            if (status == 0) {
                LiveAllocations.afterSuccess(function.getName(), arguments);
            }
            return api == DriverApi.class || api == RuntimeApi.class
                    ? SynchronousLaunches.afterCall(function.getName(), arguments, status)
                    : status;
        }));
    }
}
