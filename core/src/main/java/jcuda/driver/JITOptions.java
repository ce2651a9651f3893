package jcuda.driver;

import java.nio.charset.Charset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Options for the driver's compiler and linker, keyed by {@link CUjit_option}. A call stores its outputs here: the wall
 * time, the logs, and in place of each log's capacity the bytes that it used.
 */
public final class JITOptions {
    private final Map<Integer, @Nullable Object> values = new LinkedHashMap<>();

    /** Starts without any option. */
    public JITOptions() {}

    /** Takes an option out. */
    public void remove(int key) {
        values.remove(key);
    }

    /** Sets an option that has no value. */
    public void put(int key) {
        values.put(key, null);
    }

    /** Sets an option to a number or a constant. */
    public void putInt(int key, int value) {
        values.put(key, value);
    }

    /** Sets an option to a number, as {@code CU_JIT_WALL_TIME} takes it. */
    public void putFloat(int key, float value) {
        values.put(key, value);
    }

    /** Sets an option to the array that receives a log. Its capacity is an option of its own. */
    public void putBytes(int key, byte @Nullable [] value) {
        values.put(key, value);
    }

    /** Returns an option's {@code int}, or 0 if it has none. */
    public int getInt(int key) {
        return values.get(key) instanceof Integer value ? value : 0;
    }

    /** Returns an option's {@code float}, or 0 if it has none. */
    public float getFloat(int key) {
        return values.get(key) instanceof Float value ? value : 0;
    }

    /** Returns an option's array, or null if it has none. */
    public byte @Nullable [] getBytes(int key) {
        return values.get(key) instanceof byte[] value ? value : null;
    }

    /** Returns an option's array as text, up to the first NUL, or null if it has none. */
    public @Nullable String getString(int key) {
        byte[] bytes = getBytes(key);
        return bytes == null ? null : new String(bytes, Charset.defaultCharset()).split("\0", 2)[0];
    }

    @Override
    public String toString() {
        return "JITOptions[" + joined(",") + "]";
    }

    /** Returns the options, one on each line. */
    public String toFormattedString() {
        return "JITOptions:\n    " + joined("\n    ");
    }

    Map<Integer, @Nullable Object> snapshot() {
        return new LinkedHashMap<>(values);
    }

    private String joined(String separator) {
        StringJoiner text = new StringJoiner(separator);
        values.forEach((key, value) ->
                text.add(CUjit_option.stringFor(key) + "=" + (value instanceof byte[] ? getString(key) : value)));
        return text.toString();
    }
}
