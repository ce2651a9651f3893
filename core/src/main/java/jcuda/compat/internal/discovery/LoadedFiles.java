package jcuda.compat.internal.discovery;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandle;
import java.nio.CharBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Unchecked;

/** Finds the file behind a library that is already in this process. */
@FunctionalInterface
interface LoadedFiles {
    Optional<Path> find(String fileName);

    /** The files of those that are loaded. */
    default List<Path> findAll(List<String> fileNames) {
        return fileNames.stream().flatMap(fileName -> find(fileName).stream()).toList();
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
            throw Unchecked.of(thrown);
        }
    }
}
