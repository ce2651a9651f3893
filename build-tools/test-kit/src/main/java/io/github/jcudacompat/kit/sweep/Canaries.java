package io.github.jcudacompat.kit.sweep;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;

/** Direct buffers with known bytes on both sides, which show a write outside them. */
public final class Canaries {
    private static final int MARGIN = 512;
    private static final ByteBuffer PATTERN = ByteBuffer.wrap("~".repeat(MARGIN).getBytes(StandardCharsets.US_ASCII));
    private static final ByteBuffer STORAGE = ByteBuffer.allocateDirect(2 * MARGIN + ValidArguments.HOST_BYTES);
    private static final ByteBuffer READ_ONLY = mapZeros();
    private static int inUse = -1;

    private Canaries() {}

    /** Returns a zeroed buffer, which takes the place of the one before. */
    static ByteBuffer buffer(int bytes) {
        inUse = bytes;
        STORAGE.put(0, PATTERN, 0, MARGIN).put(MARGIN, new byte[bytes]).put(MARGIN + bytes, PATTERN, 0, MARGIN);
        return STORAGE.slice(MARGIN, bytes);
    }

    /** Returns zeros that the system lets nobody write. */
    public static ByteBuffer readOnlyMapping() {
        return READ_ONLY.duplicate();
    }

    static boolean areAlive() {
        return inUse < 0
                || (STORAGE.slice(0, MARGIN).equals(PATTERN)
                        && STORAGE.slice(MARGIN + inUse, MARGIN).equals(PATTERN));
    }

    private static ByteBuffer mapZeros() {
        try (FileChannel file = FileChannel.open(
                Files.write(Files.createTempFile("zeros", ""), new byte[ValidArguments.HOST_BYTES]),
                StandardOpenOption.READ,
                StandardOpenOption.DELETE_ON_CLOSE)) {
            return file.map(FileChannel.MapMode.READ_ONLY, 0, ValidArguments.HOST_BYTES);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
