package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.charset.Charset;
import jcuda.compat.internal.link.Frame;

/** NUL-terminated strings, in the default charset as upstream has them. */
public final class CStrings {
    private CStrings() {}

    public static long in(Frame frame, String text) {
        return frame.copyOf(bytesOf(text));
    }

    /** Returns a {@code char**} of the first texts. */
    public static long in(Frame frame, String function, String parameter, String[] texts, int count) {
        ArrayArguments.requireLength(function, parameter, texts.length, Integer.toUnsignedLong(count));
        long table = frame.terminated((long) count * Long.BYTES);
        for (int i = 0; i < count; i++) {
            Arguments.require(function, parameter + "[" + i + "]", texts[i]);
            memory().putLong(table + (long) i * Long.BYTES, in(frame, texts[i]));
        }
        return table;
    }

    /** The bytes of a text, without a NUL. */
    public static byte[] bytesOf(String text) {
        return text.getBytes(Charset.defaultCharset());
    }

    /** Returns room for a string that will go to element 0 of the array. It is terminated even if C fills it. */
    public static long out(Frame frame, String function, String parameter, String[] target, long capacity) {
        ArrayArguments.requireLength(function, parameter, target.length, 1);
        long text = frame.terminated(Math.max(capacity, 0));
        memory().putByte(text, (byte) 0);
        return text;
    }

    /** Reads a string. NULL gives an empty one. */
    public static String read(long address) {
        return address == 0 ? "" : memory().getString(address);
    }
}
