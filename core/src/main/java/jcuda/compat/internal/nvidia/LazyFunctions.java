package jcuda.compat.internal.nvidia;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import jcuda.compat.internal.link.CType;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.VirtualThreads;
import org.jspecify.annotations.Nullable;

/** The functions of one loaded library, each linked when it is first called. */
public final class LazyFunctions {
    private final @Nullable SharedLibrary library;
    private final int major;
    private final int statusIfAbsent;
    private final @Nullable LazyFunctions linkedInstead;

    // Threads may race to link a function. Handles are immutable, so whichever is stored will do.
    private final @Nullable MethodHandle[] linked;

    /**
     * Starts with nothing linked.
     *
     * @param library the library, or null if every function is absent
     * @param statusIfAbsent what a function that the library lacks returns
     */
    public LazyFunctions(@Nullable SharedLibrary library, int major, int statusIfAbsent, int count) {
        this(library, major, statusIfAbsent, count, null);
    }

    private LazyFunctions(
            @Nullable SharedLibrary library,
            int major,
            int statusIfAbsent,
            int count,
            @Nullable LazyFunctions linkedInstead) {
        this.linkedInstead = linkedInstead;
        this.library = library;
        this.major = major;
        this.statusIfAbsent = statusIfAbsent;
        this.linked = new MethodHandle[count];
    }

    /** The CUDA version that the library belongs to. */
    public int major() {
        return major;
    }

    /** Returns functions that do nothing but have these linked, and return 0. */
    LazyFunctions linkingOnly() {
        return new LazyFunctions(null, major, 0, linked.length, this);
    }

    public MethodHandle get(int index, String symbol, String signature) {
        MethodHandle handle = linked[index];
        return handle != null ? handle : link(index, symbol, signature);
    }

    private MethodHandle link(int index, String symbol, String signature) {
        if (linkedInstead != null) {
            linkedInstead.get(index, symbol, signature);
        }
        // Linking takes locks, at which a virtual thread would leave its carrier, and the current context with that.
        MethodHandle handle = VirtualThreads.pinned(() -> resolve(symbol, Signature.parse(signature)));
        linked[index] = handle;
        return handle;
    }

    private MethodHandle resolve(String symbol, Signature signature) {
        MethodHandle handle = library == null ? null : library.link(symbol, signature);
        if (handle != null) {
            return handle;
        }
        MethodType type = signature.methodType();
        return signature.result() == CType.INT
                ? MethodHandles.dropArguments(
                        MethodHandles.constant(int.class, statusIfAbsent), 0, type.parameterList())
                : MethodHandles.empty(type);
    }
}
