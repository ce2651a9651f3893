package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_WALL_TIME;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;

/** The compiler's options through which it answers: its two logs and its time. The others change nothing here. */
final class JitReport {
    private static final double NANOS_PER_MILLI = 1e6;
    /** That of {@code CU_JIT_OVERRIDE_DIRECTIVE_VALUES}, the last in CUDA 12.6. */
    private static final int LAST_OPTION = 33;

    /** A buffer for text, and the place of the option that has its size. That comes to hold the text's size. */
    private record Log(long buffer, int capacity, long sizeOption, StringBuilder text) {
        void add(String lines) {
            text.append(text.isEmpty() || lines.isEmpty() ? "" : "\n").append(lines);
            if (buffer != 0 && capacity > 0) {
                Host.putText(buffer, capacity, text.toString());
                memory().putInt(sizeOption, Math.min(text.length(), capacity - 1));
            }
        }
    }

    /** The address of each option's value. */
    private final Map<Integer, Long> places = new HashMap<>();

    private final Log information;
    private final Log errors;
    private long nanos;

    /** Takes C's two arrays. */
    JitReport(int count, long options, long values) {
        StatusException.require(count >= 0, "the number of options is negative");
        for (long i = 0; i < count; i++) {
            int option = memory().getInt(Host.checked("the options", options + i * Integer.BYTES, Integer.BYTES));
            StatusException.requireWithin("an option", option, 0, LAST_OPTION);
            places.put(option, Host.checked("the options' values", values + i * Long.BYTES, Integer.BYTES));
        }
        information = logOf(CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES);
        errors = logOf(CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);
    }

    /** Runs a step of the compiler, and reports its time and its failure. */
    <T> T of(Supplier<T> step) {
        long start = System.nanoTime();
        information.add("");
        errors.add("");
        try {
            return ModuleCode.compiling(step);
        } catch (StatusException failure) {
            errors.add(failure.explanation());
            throw failure;
        } finally {
            nanos += System.nanoTime() - start;
            Long time = places.get(CU_JIT_WALL_TIME);
            if (time != null) {
                memory().putFloat(time, (float) (nanos / NANOS_PER_MILLI));
            }
        }
    }

    void inform(Supplier<String> lines) {
        if (information.capacity > 0) {
            information.add(lines.get());
        }
    }

    private Log logOf(int bufferOption, int sizeOption) {
        Long buffer = places.get(bufferOption);
        Long size = places.get(sizeOption);
        return buffer == null || size == null
                ? new Log(0, 0, 0, new StringBuilder())
                : new Log(memory().getLong(buffer), memory().getInt(size), size, new StringBuilder());
    }
}
