package jcuda.compat.internal.link;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.charset.Charset;

/** NUL-terminated strings, in the default charset as upstream has them. */
public final class CStrings {
    private CStrings() {}

    public static long in(Frame frame, String text) {
        return frame.copyOf(bytesOf(text));
    }

    /** The bytes of a text, without a NUL. */
    public static byte[] bytesOf(String text) {
        return text.getBytes(Charset.defaultCharset());
    }

    /** Reads a string. NULL gives an empty one. */
    public static String read(long address) {
        return address == 0 ? "" : memory().getString(address);
    }
}
