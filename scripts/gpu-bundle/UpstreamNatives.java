import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/**
 * Unpacks upstream's runtime and cuBLAS natives for comparison runs. Its cuBLAS native asks for CUDA 12's library, so
 * the copy is changed to ask for CUDA 13's, whose functions are the same.
 */
final class UpstreamNatives {
    private static final String WANTED = "libcublas.so.12";
    private static final String PRESENT = "libcublas.so.13";

    private UpstreamNatives() {}

    /** Takes the folder to write to, and then the jars. */
    public static void main(String[] args) throws IOException {
        for (String jar : Arrays.copyOfRange(args, 1, args.length)) {
            try (ZipFile zip = new ZipFile(jar)) {
                for (ZipEntry entry : Collections.list(zip.entries())) {
                    if (entry.getName().matches("lib/lib(JCudaRuntime|JCublas2)-[\\w.-]+")) {
                        Path file = Path.of(args[0], entry.getName());
                        Files.createDirectories(file.getParent());
                        Files.write(file, retargeted(zip.getInputStream(entry).readAllBytes()));
                    }
                }
            }
        }
    }

    // The name is also that of a symbol version, which the file records together with its hash.
    private static byte[] retargeted(byte[] library) {
        return new String(library, StandardCharsets.ISO_8859_1)
                .replace(WANTED, PRESENT)
                .replace(elfHash(WANTED), elfHash(PRESENT))
                .getBytes(StandardCharsets.ISO_8859_1);
    }

    private static String elfHash(String name) {
        int hash = 0;
        for (char character : name.toCharArray()) {
            hash = (hash << 4) + character;
            int top = hash & 0xF0000000;
            hash = (hash ^ (top >>> 24)) & ~top;
        }
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        return new String(bytes.putInt(hash).array(), StandardCharsets.ISO_8859_1);
    }
}
