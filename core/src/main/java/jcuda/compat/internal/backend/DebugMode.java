package jcuda.compat.internal.backend;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.util.List;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.settings.Settings;

/** Puts a watcher between the C-level interfaces and their callers. When it is off, nothing stands there. */
public final class DebugMode {
    // A bare -Djcuda.debug gives an empty value.
    private static final String SETTING =
            Settings.get("jcuda.debug").orElse(String.valueOf("".equals(System.getProperty("jcuda.debug"))));
    private static final boolean ON = SETTING.matches("(?i)true|1|on|yes");

    private DebugMode() {}

    public static boolean isOn() {
        return ON;
    }

    static <T> T watch(Class<T> api, T implementation) {
        if (!ON) {
            if (!SETTING.matches("(?i)false|0|off|no")) {
                throw new UnsatisfiedLinkError(
                        "jcuda.debug or JCUDA_DEBUG is '" + SETTING + "', but must be true or false.");
            }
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
