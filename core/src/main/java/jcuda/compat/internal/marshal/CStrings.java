package jcuda.compat.internal.marshal;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.charset.Charset;
import jcuda.compat.internal.link.Frame;

/** NUL-terminated strings, in the default charset as upstream has them. */
public final class CStrings {
    private CStrings() {}

    public static long in(Frame frame, String text) {
        byte[] bytes = (text + '\0').getBytes(Charset.defaultCharset());
        long address = frame.allocate(bytes.length);
        memory().copyFromArray(bytes, 0, address, bytes.length);
        return address;
    }

    /** Returns room for a string that will go to element 0 of the array. It is terminated even if C fills it. */
    public static long out(Frame frame, String function, String parameter, String[] target, int capacity) {
        ArrayArguments.requireLength(function, parameter, target.length, 1);
        return frame.zeroed(Math.max(capacity, 0) + 1L);
    }

    /** Reads a string. NULL gives an empty one. */
    public static String read(long address) {
        if (address == 0) {
            return "";
        }
        int length = 0;
        while (memory().getByte(address + length) != 0) {
            length++;
        }
        return Charset.defaultCharset().decode(memory().view(address, length)).toString();
    }
}
