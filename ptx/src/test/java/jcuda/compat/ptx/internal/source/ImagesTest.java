package jcuda.compat.ptx.internal.source;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.Stream;
import jcuda.compat.ptx.internal.source.PtxException.Reason;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ImagesTest {
    private static final int PTX = 1;
    private static final int CUBIN = 2;

    static Stream<String> images() {
        return Stream.of(
                "lz4.fatbin", "zstandard.fatbin", "machine-code.fatbin", "machine-code.cubin", "lineinfo.cubin");
    }

    @Test
    void textRunsFromThePositionToItsNulOrItsEnd() {
        ByteBuffer image = ByteBuffer.wrap("xa\u00e9\0b".getBytes(ISO_8859_1));

        assertEquals("a\u00e9", Images.ptxOf(image.position(1)));
        assertEquals(1, image.position());
        assertEquals("b", Images.ptxOf(image.position(4)));
    }

    @ParameterizedTest
    @ValueSource(strings = {"lz4.fatbin", "zstandard.fatbin", "lineinfo.cubin"})
    void findsThePtxThatNvccPacked(String name) throws IOException {
        assertIsTheKernel(ptxOf(read(name)));
    }

    @Test
    void findsThePtxOfACubinInAFatbin() throws IOException {
        byte[] without = entry(CUBIN, 75, read("machine-code.cubin"));

        assertIsTheKernel(ptxOf(fatbin(without, entry(CUBIN, 80, read("lineinfo.cubin")))));
    }

    @ParameterizedTest
    @CsvSource({"52 70 61 80, 70", "90 75 30, 75", "30 80, 30", "100 80 90, 80"})
    void takesTheNewestPtxThatFitsOrElseTheOldest(String architectures, String expected) {
        byte[][] entries = Stream.of(architectures.split(" "))
                .map(name -> entry(PTX, Integer.parseInt(name), name.getBytes(ISO_8859_1)))
                .toArray(byte[][]::new);

        assertEquals(expected, ptxOf(fatbin(entries)));
    }

    @ParameterizedTest
    @CsvSource({"machine-code.fatbin, 'for sm_80, sm_90, and'", "machine-code.cubin, 'for sm_80, and'"})
    void machineCodeIsRefusedWithItsArchitecturesAndTheRemedy(String name, String found) throws IOException {
        PtxException refusal = refusalOf(read(name));

        assertEquals(Reason.NO_PTX, refusal.reason());
        assertTrue(refusal.getMessage().contains(found), refusal.getMessage());
        assertTrue(refusal.getMessage().contains("nvcc -ptx"), refusal.getMessage());
    }

    @ParameterizedTest
    @ValueSource(longs = {Images.MAX_CHARS + 1L, 1L << 32, -1})
    void aHugeEntryIsRefusedBeforeItIsUnpacked(long size) throws IOException {
        byte[] image = read("lz4.fatbin");
        littleEndian(image).putLong(16 + 56, size);

        assertTrue(refusalOf(image).getMessage().contains("more than 64 MiB"));
    }

    @ParameterizedTest
    @MethodSource("images")
    void anImageThatIsCutShortIsDamaged(String name) throws IOException {
        byte[] image = read(name);
        // The program headers come last in a cubin, and are not needed.
        int needed = name.endsWith(".cubin") ? (int) littleEndian(image).getLong(32) : image.length;
        for (int length = Integer.BYTES; length < needed; length++) {
            assertEquals(
                    Reason.INVALID_IMAGE,
                    refusalOf(Arrays.copyOf(image, length)).reason());
        }
    }

    @ParameterizedTest
    @MethodSource("images")
    void noDamageGivesAnotherException(String name) throws IOException {
        byte[] image = read(name);
        int refused = 0;
        for (int i = 0; i < image.length; i++) {
            for (int flipped : new int[] {0x01, 0x80, 0xFF}) {
                image[i] ^= (byte) flipped;
                try {
                    ptxOf(image);
                } catch (PtxException e) {
                    refused += e.reason() == Reason.INVALID_IMAGE ? 1 : 0;
                }
                image[i] ^= (byte) flipped;
            }
        }
        assertNotEquals(0, refused);
    }

    @ParameterizedTest
    @MethodSource("images")
    void theHeadersGiveTheSize(String name) throws IOException {
        byte[] image = read(name);

        assertEquals(image.length, sizeOf(image));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "P", "P\u00edU", "\u007fEL", ".version 6.0"})
    void textHasNoSizeAndIsNotReadPastItsNul(String text) {
        assertEquals(-1, sizeOf((text + "\0").getBytes(ISO_8859_1)));
    }

    @ParameterizedTest
    @CsvSource({"lz4.fatbin, 8", "lineinfo.cubin, 40"})
    void anImpossibleSizeIsNotAskedFor(String name, int field) throws IOException {
        byte[] image = read(name);
        littleEndian(image).putLong(field, Long.MAX_VALUE);

        assertEquals(
                Reason.INVALID_IMAGE,
                assertThrows(PtxException.class, () -> sizeOf(image)).reason());
    }

    private static void assertIsTheKernel(String ptx) {
        assertTrue(ptx.contains("\n.visible .entry twice("), ptx);
        assertTrue(ptx.strip().endsWith("}"), ptx);
    }

    private static byte[] entry(int kind, int architecture, byte[] content) {
        byte[] entry = new byte[64 + content.length];
        littleEndian(entry)
                .putInt(0, kind)
                .putInt(4, 64)
                .putLong(8, content.length)
                .putInt(28, architecture)
                .put(64, content);
        return entry;
    }

    private static byte[] fatbin(byte[]... entries) {
        int size = Stream.of(entries).mapToInt(entry -> entry.length).sum();
        ByteBuffer fatbin = littleEndian(new byte[16 + size]);
        fatbin.putInt(0xBA55ED50).putShort((short) 1).putShort((short) 16).putLong(size);
        Stream.of(entries).forEach(fatbin::put);
        return fatbin.array();
    }

    private static long sizeOf(byte[] image) {
        return Images.sizeAt(count -> ByteBuffer.wrap(image, 0, count));
    }

    private static String ptxOf(byte[] image) {
        return Images.ptxOf(ByteBuffer.wrap(image));
    }

    private static PtxException refusalOf(byte[] image) {
        return assertThrows(PtxException.class, () -> ptxOf(image));
    }

    private static ByteBuffer littleEndian(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] read(String name) throws IOException {
        try (InputStream in = ImagesTest.class.getResourceAsStream(name)) {
            return in.readAllBytes();
        }
    }
}
