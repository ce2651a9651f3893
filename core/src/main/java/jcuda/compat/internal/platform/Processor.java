package jcuda.compat.internal.platform;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What Linux says of the processor. It is apart from {@link Platform} because few programs need to read this. */
public final class Processor {
    /** False where the system does not tell. */
    public static final boolean HAS_AVX_512 = Platform.LINUX && hasFlag("avx512bw");

    private Processor() {}

    private static boolean hasFlag(String flag) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/cpuinfo"))) {
            return lines.filter(line -> line.startsWith("flags")).limit(1).anyMatch(line -> line.contains(flag));
        } catch (IOException | UncheckedIOException unreadable) {
            return false;
        }
    }
}
