package io.github.jcudacompat.safety;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;

/** Direct buffers with known bytes on both sides, which show a write outside them. */
final class Canaries {
    private static final int MARGIN = 512;
    private static final ByteBuffer PATTERN = ByteBuffer.wrap("~".repeat(MARGIN).getBytes(StandardCharsets.US_ASCII));
    private static final ByteBuffer STORAGE = ByteBuffer.allocateDirect(2 * MARGIN + Props.HOST_BYTES);
    private static int inUse = -1;

    private Canaries() {}

    /** Returns a zeroed buffer, which takes the place of the one before. */
    static ByteBuffer buffer(int bytes) {
        inUse = bytes;
        STORAGE.put(0, PATTERN, 0, MARGIN).put(MARGIN, new byte[bytes]).put(MARGIN + bytes, PATTERN, 0, MARGIN);
        return STORAGE.slice(MARGIN, bytes);
    }

    static boolean areAlive() {
        return inUse < 0
                || (STORAGE.slice(0, MARGIN).equals(PATTERN)
                        && STORAGE.slice(MARGIN + inUse, MARGIN).equals(PATTERN));
    }
}
