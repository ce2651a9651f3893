package jcuda.compat.internal.nvidia;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.compat.internal.api.JitLinkApi;
import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * What came of compiling one piece of PTX with nvJitLink.
 *
 * @param cubin the machine code, or null if there is none
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared, and the arrays never leave this package.
record JitLinkRun(byte @Nullable [] cubin, byte[] errorLog, byte[] infoLog) {
    static final JitLinkRun NONE = failure("");

    private static final int NVJITLINK_INPUT_PTX = 2;
    private static final Pattern TARGET = Pattern.compile("\\.target\\s+(sm_\\w+)");
    private static final Pattern ARCHITECTURE = Pattern.compile("(?<!\\S)(?:--gpu-name|-arch)[= ](\\S+)");

    @FunctionalInterface
    private interface Getter {
        int get(long linker, long address);
    }

    /** Takes the options of {@code ptxas}. */
    static JitLinkRun compile(JitLinkApi jitLink, String ptx, List<String> options) {
        if (options.contains("--compile-only") || options.contains("-c")) {
            return failure("--compile-only needs the PTX compiler of an NVIDIA driver; nvJitLink always links.");
        }
        List<String> translated = translate(ptx, String.join(" ", options));
        try (Frame frame = Frame.open()) {
            long table = frame.terminated((long) translated.size() * Long.BYTES);
            for (int i = 0; i < translated.size(); i++) {
                memory().putLong(
                                table + (long) i * Long.BYTES,
                                frame.copyOf(translated.get(i).getBytes(Charset.defaultCharset())));
            }
            long created = frame.slot();
            int status = jitLink.nvJitLinkCreate(created, translated.size(), table);
            long linker = memory().getLong(created);
            if (linker == 0) {
                return failure("nvJitLink refuses the options " + translated + " with status " + status);
            }
            try {
                long code = frame.copyOf(ptx.getBytes(StandardCharsets.ISO_8859_1));
                long name = frame.copyOf("application ptx input".getBytes(StandardCharsets.US_ASCII));
                boolean linked = status == 0
                        && jitLink.nvJitLinkAddData(linker, NVJITLINK_INPUT_PTX, code, ptx.length() + 1L, name) == 0
                        && jitLink.nvJitLinkComplete(linker) == 0;
                return new JitLinkRun(
                        linked
                                ? fetch(
                                        frame,
                                        linker,
                                        jitLink::nvJitLinkGetLinkedCubinSize,
                                        jitLink::nvJitLinkGetLinkedCubin)
                                : null,
                        withoutNul(
                                fetch(frame, linker, jitLink::nvJitLinkGetErrorLogSize, jitLink::nvJitLinkGetErrorLog)),
                        withoutNul(
                                fetch(frame, linker, jitLink::nvJitLinkGetInfoLogSize, jitLink::nvJitLinkGetInfoLog)));
            } finally {
                jitLink.nvJitLinkDestroy(created);
            }
        }
    }

    /** The architecture is nvJitLink's own option, and has no default there. All the others go through to ptxas. */
    private static List<String> translate(String ptx, String commandLine) {
        Stream<String> architecture = Stream.concat(
                        ARCHITECTURE.matcher(commandLine).results(),
                        TARGET.matcher(ptx).results())
                .map(match -> "-arch=" + match.group(1))
                .limit(1);
        Stream<String> others = Pattern.compile("\\S+")
                .matcher(ARCHITECTURE.matcher(commandLine).replaceAll(""))
                .results()
                .map(word -> "-Xptxas=" + word.group());
        return Stream.concat(architecture, others).toList();
    }

    private static byte[] fetch(Frame frame, long linker, Getter size, Getter content) {
        long slot = frame.slot();
        byte[] bytes = new byte[size.get(linker, slot) == 0 ? Math.toIntExact(memory().getLong(slot)) : 0];
        if (bytes.length > 0) {
            long address = frame.copyOf(bytes);
            content.get(linker, address);
            memory().copyToArray(address, bytes, 0, bytes.length);
        }
        return bytes;
    }

    private static byte[] withoutNul(byte[] log) {
        return log.length > 0 && log[log.length - 1] == 0 ? Arrays.copyOf(log, log.length - 1) : log;
    }

    private static JitLinkRun failure(String message) {
        return new JitLinkRun(null, message.getBytes(Charset.defaultCharset()), new byte[0]);
    }
}
