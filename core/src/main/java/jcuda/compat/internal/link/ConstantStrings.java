package jcuda.compat.internal.link;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The C strings that a function of ours returns in the place of one of NVIDIA's. */
public final class ConstantStrings {
    private static final Map<String, ByteBuffer> TEXTS = new ConcurrentHashMap<>();

    private ConstantStrings() {}

    /** Returns an address that lasts forever. */
    public static long addressOf(String text) {
        return Linkers.memory()
                .addressOf(TEXTS.computeIfAbsent(
                        text,
                        absent -> ByteBuffer.allocateDirect(text.length() + 1)
                                .put(0, text.getBytes(StandardCharsets.US_ASCII))));
    }
}
