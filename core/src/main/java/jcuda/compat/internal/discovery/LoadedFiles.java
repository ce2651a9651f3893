package jcuda.compat.internal.discovery;

import static jcuda.compat.internal.link.Linkers.memory;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;

/** Finds the file behind a library that is already in this process. */
@FunctionalInterface
interface LoadedFiles {
    Optional<Path> find(String fileName);

    static Optional<Path> onLinux(String fileName) {
        // The process maps the file that links lead to, such as libcudart.so.13.0.96 or libcuda.so.580.95.05. A stub
        // has no version at all.
        String unversioned = fileName.substring(0, fileName.indexOf(".so") + ".so".length());
        String prefix = unversioned.equals("libcuda.so") ? unversioned : fileName;
        try (Stream<String> mappings = Files.lines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1)) {
            return mappings.filter(line -> line.contains("/" + prefix) || line.endsWith("/stubs/" + unversioned))
                    .findFirst()
                    .map(line -> new String(line.getBytes(StandardCharsets.ISO_8859_1), StandardCharsets.UTF_8))
                    .map(line -> Path.of(line.substring(line.indexOf('/'))));
        } catch (IOException | UncheckedIOException | InvalidPathException unknowable) {
            return Optional.empty();
        }
    }

    static Optional<Path> onWindows(String fileName) {
        int capacity = Short.MAX_VALUE;
        SharedLibrary kernel = Linkers.linker().open("kernel32.dll");
        MethodHandle moduleHandle = kernel.link("GetModuleHandleW", Signature.parse("long(long)"));
        MethodHandle moduleFile = kernel.link("GetModuleFileNameW", Signature.parse("int(long,long,int)"));
        try (Frame frame = Frame.open()) {
            long text = frame.zeroed((long) capacity * Character.BYTES);
            CharBuffer characters =
                    memory().view(text, capacity * Character.BYTES).asCharBuffer();
            characters.put(0, fileName.toCharArray());
            long module = (long) Objects.requireNonNull(moduleHandle).invokeExact(text);
            int length =
                    module == 0 ? 0 : (int) Objects.requireNonNull(moduleFile).invokeExact(module, text, capacity);
            return length == 0
                    ? Optional.empty()
                    : Optional.of(Path.of(characters.limit(length).toString()));
        } catch (Throwable thrown) {
            throw Linkers.unchecked(thrown);
        }
    }
}
