package jcuda.compat.internal.nvidia;

import static jcuda.compat.internal.link.Linkers.memory;

import java.lang.invoke.MethodHandle;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.library.JitLinkLibrary;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import org.jspecify.annotations.Nullable;

/**
 * The nvJitLink of CUDA 12.0 to 12.2. It exports each function only under names such as
 * {@code __nvJitLinkCreate_12_0}, one for each release up to its own, and has no function that tells its version.
 */
final class EarlyJitLink extends JitLinkBinding {
    private static final int MAJOR = 12;

    private record WithSuffixes(SharedLibrary library) implements SharedLibrary {
        @Override
        public @Nullable MethodHandle link(String symbol, Signature signature) {
            return library.link(inRelease(symbol, 0), signature);
        }

        @Override
        public void close() {
            library.close();
        }
    }

    private final SharedLibrary library;

    EarlyJitLink(SharedLibrary library) {
        super(new LazyFunctions(
                new WithSuffixes(library),
                MAJOR,
                JitLinkLibrary.INSTANCE.statusOf(Failure.NOT_SUPPORTED),
                FUNCTION_COUNT));
        this.library = library;
    }

    static boolean isEarly(SharedLibrary library) {
        return !exports(library, "nvJitLinkComplete") && exports(library, inRelease("nvJitLinkComplete", 0));
    }

    @Override
    public int nvJitLinkVersion(long major, long minor) {
        int newest = 0;
        while (exports(library, inRelease("nvJitLinkComplete", newest + 1))) {
            newest++;
        }
        memory().putInt(major, MAJOR);
        memory().putInt(minor, newest);
        return 0;
    }

    private static String inRelease(String symbol, int minor) {
        return "__" + symbol + "_" + MAJOR + "_" + minor;
    }

    private static boolean exports(SharedLibrary library, String nameOfComplete) {
        return library.link(nameOfComplete, Signature.parse("int(long)")) != null;
    }
}
