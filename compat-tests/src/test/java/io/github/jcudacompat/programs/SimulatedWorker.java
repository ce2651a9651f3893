package io.github.jcudacompat.programs;

import static jcuda.driver.CUresult.CUDA_ERROR_UNKNOWN;

import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.ToIntFunction;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.backend.Backend;

/** A {@link Worker} on the CPU back end, made more like a GPU: with addresses and handles that come back. */
public final class SimulatedWorker {
    /** Set this property to get a wrong byte, a wrong status and a crash. */
    static final String FAULTY = "programs.faulty";

    static final int CRASH_STATUS = 134;

    private SimulatedWorker() {}

    public static void main(String[] args) throws IOException {
        DriverApi driver = Backend.DRIVER.get();
        SimulatedReuse reuse = new SimulatedReuse(driver);
        ToIntFunction<SimulatedCall> sound = reuse::handle;
        // One crash is enough, since each successor takes a second to start.
        boolean mayCrash = !Files.readString(Path.of(args[0])).contains(Workers.DIED);
        ToIntFunction<SimulatedCall> cuda = Boolean.getBoolean(FAULTY) ? call -> goWrong(call, mayCrash, sound) : sound;
        Backend.RUNTIME.substitute(intercept(RuntimeApi.class, Backend.RUNTIME.get(), cuda));
        Backend.DRIVER.substitute(intercept(DriverApi.class, driver, cuda));
        Worker.main(args);
    }

    private static int goWrong(SimulatedCall call, boolean mayCrash, ToIntFunction<SimulatedCall> otherwise) {
        if (mayCrash && call.name().equals("cuMemsetD32Async")) {
            Runtime.getRuntime().halt(CRASH_STATUS);
        }
        return switch (call.name()) {
            case "cuMemsetD16", "cuMemsetD16Async" ->
                call.with(2, call.at(2) - 1).proceed();
            case "cuEventQuery" -> CUDA_ERROR_UNKNOWN;
            default -> otherwise.applyAsInt(call);
        };
    }

    private static <T> T intercept(Class<T> api, T backEnd, ToIntFunction<SimulatedCall> cuda) {
        return api.cast(Proxy.newProxyInstance(
                api.getClassLoader(),
                new Class<?>[] {api},
                (proxy, function, arguments) -> function.getReturnType() == int.class
                        ? cuda.applyAsInt(new SimulatedCall(backEnd, function, arguments))
                        : function.invoke(backEnd, arguments)));
    }
}
