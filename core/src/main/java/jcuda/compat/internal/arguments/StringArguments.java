package jcuda.compat.internal.arguments;

import static jcuda.compat.internal.link.Linkers.memory;

import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;

/** Arrays of strings, as parameters and as the places for results. */
public final class StringArguments {
    private StringArguments() {}

    /** Returns a {@code char**} of the first texts. */
    public static long in(Frame frame, String function, String parameter, String[] texts, int count) {
        ArrayArguments.requireLength(function, parameter, texts.length, Integer.toUnsignedLong(count));
        long table = frame.terminated((long) count * Long.BYTES);
        for (int i = 0; i < count; i++) {
            PointerArguments.require(function, parameter + "[" + i + "]", texts[i]);
            memory().putLong(table + (long) i * Long.BYTES, CStrings.in(frame, texts[i]));
        }
        return table;
    }

    /** Returns room for a string that will go to element 0 of the array. It is terminated even if C fills it. */
    public static long out(Frame frame, String function, String parameter, String[] target, long capacity) {
        ArrayArguments.requireLength(function, parameter, target.length, 1);
        long text = frame.terminated(Math.max(capacity, 0));
        memory().putByte(text, (byte) 0);
        return text;
    }
}
