package jcuda.compat.internal.link;

import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/** A loaded native library. */
public interface SharedLibrary {
    /** Returns a handle of {@link Signature#methodType()} for a function, or null if the library does not have it. */
    @Nullable
    MethodHandle link(String symbol, Signature signature);

    /** Unloads a library that turned out to be the wrong one. */
    void close();
}
