package jcuda.driver;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_THREADS_PER_BLOCK;
import static jcuda.driver.CUjit_option.CU_JIT_WALL_TIME;

import java.util.Arrays;
import java.util.Map;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/** {@link JITOptions} as the two arrays that C takes. They last until the frame closes. */
final class JitArguments {
    /** For each option that is a log, the option that gives its capacity. */
    static final Map<Integer, Integer> LOG_CAPACITIES = Map.of(
            CU_JIT_INFO_LOG_BUFFER, CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES,
            CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES);

    /** For each option that is a list of names or addresses, the option that gives its length. */
    static final Map<Integer, Integer> LIST_LENGTHS = Map.of(17, 19, 18, 19, 25, 26, 27, 28);

    private final JITOptions options;
    private final Map<Integer, @Nullable Object> given;
    private final long keys;
    private final long values;

    JitArguments(Frame frame, String function, @Nullable JITOptions optionsOrNull) {
        options = optionsOrNull == null ? new JITOptions() : optionsOrNull;
        given = options.snapshot();
        int[] codes = given.keySet().stream().mapToInt(Integer::intValue).toArray();
        long[] words = Arrays.stream(codes)
                .mapToLong(key -> word(frame, function, key))
                .toArray();
        keys = ArrayArguments.in(frame, function, "jitOptions", codes, codes.length);
        values = ArrayArguments.in(frame, function, "jitOptions", words, words.length);
    }

    int count() {
        return given.size();
    }

    long keys() {
        return keys;
    }

    long values() {
        return values;
    }

    /** Stores what CUDA has written so far in the options. */
    void store() {
        long slot = values;
        for (int key : given.keySet()) {
            if (given.get(key) instanceof byte[] log) {
                ArrayArguments.read(memory().getLong(slot), log, log.length);
            } else if (key == CU_JIT_WALL_TIME) {
                options.putFloat(key, memory().getFloat(slot));
            } else if (key == CU_JIT_THREADS_PER_BLOCK || LOG_CAPACITIES.containsValue(key)) {
                options.putInt(key, memory().getInt(slot));
            }
            slot += Long.BYTES;
        }
    }

    private long word(Frame frame, String function, int key) {
        Object value = given.get(key);
        Integer capacityKey = LOG_CAPACITIES.get(key);
        if (LIST_LENGTHS.containsKey(key)) {
            throw new IllegalArgumentException(
                    describe(function, key) + " is a list of addresses, which JITOptions cannot hold");
        }
        if (capacityKey == null ? value instanceof byte[] : value instanceof Number) {
            throw new IllegalArgumentException(
                    describe(function, key) + (capacityKey == null ? " takes a number" : " takes a byte array"));
        }
        if (LIST_LENGTHS.containsValue(key) && number(value) != 0) {
            throw new IllegalArgumentException(
                    describe(function, key) + " is the length of a list, which JITOptions cannot hold");
        }
        if (capacityKey != null) {
            return frame.copyOf(value instanceof byte[] log ? log : new byte[0]);
        }
        for (Map.Entry<Integer, Integer> log : LOG_CAPACITIES.entrySet()) {
            if (log.getValue() == key && given.containsKey(log.getKey())) {
                return ArrayArguments.capacity(
                        given.get(log.getKey()) instanceof byte[] bytes ? bytes : null, number(value));
            }
        }
        return number(value);
    }

    private static long number(@Nullable Object value) {
        if (value instanceof Float real) {
            return Integer.toUnsignedLong(Float.floatToRawIntBits(real));
        }
        return value instanceof Integer whole ? Integer.toUnsignedLong(whole) : 0;
    }

    private static String describe(String function, int key) {
        return "Option " + key + " (" + CUjit_option.stringFor(key) + ") of " + function;
    }
}
