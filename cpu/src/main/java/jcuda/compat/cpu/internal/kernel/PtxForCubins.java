package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.LongPredicate;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.platform.Unchecked;

/** Stands in front of NVIDIA's compilers, and gives whatever asks for machine code the PTX, which loads here. */
public final class PtxForCubins {
    /** Answers a call in place of the compiler. */
    @FunctionalInterface
    private interface Answer {
        int of(long handle, long result);
    }

    private PtxForCubins() {}

    /** Where NVRTC has made no machine code, as for a virtual architecture, there is none here either. */
    public static NvrtcApi of(NvrtcApi nvrtc) {
        LongPredicate hasCubin = program -> {
            try (Frame frame = Frame.open()) {
                long bytes = frame.slot();
                return nvrtc.nvrtcGetCUBINSize(program, bytes) == 0 && memory().getLong(bytes) > 0;
            }
        };
        return proxy(NvrtcApi.class, (function, arguments) -> switch (function.getName()) {
            case "nvrtcGetCUBINSize" -> call(hasCubin, nvrtc::nvrtcGetPTXSize, nvrtc::nvrtcGetCUBINSize, arguments);
            case "nvrtcGetCUBIN" -> call(hasCubin, nvrtc::nvrtcGetPTX, nvrtc::nvrtcGetCUBIN, arguments);
            default -> forward(nvrtc, function, arguments);
        });
    }

    /** The compiler still runs, for the sake of its checks and its logs. */
    public static PtxCompilerApi of(PtxCompilerApi compiler) {
        Map<Long, byte[]> inputs = new ConcurrentHashMap<>();
        LongPredicate isCompiled = handle -> {
            try (Frame frame = Frame.open()) {
                return inputs.containsKey(handle)
                        && compiler.nvPTXCompilerGetCompiledProgramSize(handle, frame.slot()) == 0;
            }
        };
        Answer size = (handle, result) -> {
            memory().putLong(result, Objects.requireNonNull(inputs.get(handle)).length);
            return 0;
        };
        Answer program = (handle, result) -> {
            byte[] ptx = Objects.requireNonNull(inputs.get(handle));
            memory().view(result, ptx.length).put(ptx);
            return 0;
        };
        return proxy(PtxCompilerApi.class, (function, arguments) -> switch (function.getName()) {
            case "nvPTXCompilerCreate" ->
                create(compiler, inputs, (long) arguments[0], (long) arguments[1], (long) arguments[2]);
            case "nvPTXCompilerDestroy" -> destroy(compiler, inputs, (long) arguments[0]);
            case "nvPTXCompilerGetCompiledProgramSize" ->
                call(isCompiled, size, compiler::nvPTXCompilerGetCompiledProgramSize, arguments);
            case "nvPTXCompilerGetCompiledProgram" ->
                call(isCompiled, program, compiler::nvPTXCompilerGetCompiledProgram, arguments);
            default -> forward(compiler, function, arguments);
        });
    }

    private static int create(PtxCompilerApi compiler, Map<Long, byte[]> inputs, long handle, long bytes, long ptx) {
        int status = compiler.nvPTXCompilerCreate(handle, bytes, ptx);
        if (status == 0) {
            // With a NUL, which the program may have left out.
            byte[] text = new byte[Math.toIntExact(bytes + 1)];
            memory().view(ptx, (int) bytes).get(text, 0, (int) bytes);
            inputs.put(memory().getLong(handle), text);
        }
        return status;
    }

    private static int destroy(PtxCompilerApi compiler, Map<Long, byte[]> inputs, long handle) {
        if (handle != 0) {
            inputs.remove(memory().getLong(handle));
        }
        return compiler.nvPTXCompilerDestroy(handle);
    }

    /** What is wrong with a call is for the compiler to say. */
    private static int call(LongPredicate hasCode, Answer ours, Answer its, Object[] arguments) {
        long handle = (long) arguments[0];
        long result = (long) arguments[1];
        return (result != 0 && hasCode.test(handle) ? ours : its).of(handle, result);
    }

    private static Object forward(Object compiler, Method function, Object[] arguments) {
        try {
            return function.invoke(compiler, arguments);
        } catch (InvocationTargetException e) {
            throw Unchecked.of(e.getTargetException());
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static <T> T proxy(Class<T> api, BiFunction<Method, Object[], Object> calls) {
        return api.cast(Proxy.newProxyInstance(
                api.getClassLoader(),
                new Class<?>[] {api},
                (proxy, function, arguments) -> calls.apply(function, arguments)));
    }
}
