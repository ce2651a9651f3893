package jcuda.compat.cpu.internal.openblas;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import jcuda.compat.internal.backend.ApiSlot;
import jcuda.compat.internal.link.CType;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Unchecked;

/**
 * Calls OpenBLAS by its Fortran interface. That has cuBLAS's names, order of arguments and 1-based indices, it covers
 * LAPACK, and it takes every argument by address, so no table of prototypes is needed.
 *
 * <p>An argument is a {@link Storage}, a letter or a whole number. All have been checked before.
 */
public final class OpenBlas {
    private static final ApiSlot<SharedLibrary> LIBRARY = new ApiSlot<>(OpenBlasLoader::load);
    private static final Map<String, MethodHandle> LINKED = new HashMap<>();
    /** OpenBLAS uses all cores for one call, and ends the process if too many threads call it at once. */
    private static final Lock TURN = new ReentrantLock();

    private OpenBlas() {}

    /**
     * Loads the library.
     *
     * @throws UnsatisfiedLinkError if that fails
     */
    public static void require() {
        LIBRARY.get();
    }

    /** Calls a subroutine such as {@code sgemm}. */
    public static void run(String routine, Object... arguments) {
        evaluate(CType.VOID, routine, arguments);
    }

    /** Calls a function such as {@code sdot}. */
    public static double evaluate(CType result, String routine, Object... arguments) {
        try (Frame frame = Frame.open()) {
            LongStream.Builder words = LongStream.builder();
            for (Object argument : arguments) {
                if (argument instanceof Storage storage) {
                    words.add(storage.address());
                    storage.stride().ifPresent(stride -> words.add(frame.slot(stride)));
                } else {
                    words.add(frame.slot(
                            argument instanceof Character letter ? letter : ((Number) argument).longValue()));
                }
            }
            // Fortran takes the length of each text after all other arguments.
            Stream.of(arguments).filter(Character.class::isInstance).forEach(letter -> words.add(1));
            return call(result, routine + "_", words.build().toArray());
        }
    }

    /** Stores a complex dot product. Compilers differ in how Fortran returns one, so this goes through CBLAS. */
    public static void dot(String routine, long n, Storage x, Storage y, long result) {
        long incx = x.stride().orElseThrow();
        long incy = y.stride().orElseThrow();
        call(CType.VOID, "cblas_" + routine + "_sub", n, x.address(), incx, y.address(), incy, result);
    }

    private static double call(CType result, String symbol, long... words) {
        TURN.lock();
        try {
            return (double) LINKED.computeIfAbsent(symbol, absent -> link(result, symbol, words.length))
                    .invokeExact(words);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        } finally {
            TURN.unlock();
        }
    }

    private static MethodHandle link(CType result, String symbol, int words) {
        MethodHandle handle = LIBRARY.get().link(symbol, new Signature(result, Collections.nCopies(words, CType.LONG)));
        if (handle == null) {
            throw new UnsatisfiedLinkError("This OpenBLAS lacks " + symbol + ". Use org.bytedeco:openblas.");
        }
        return handle.asSpreader(long[].class, words).asType(MethodType.methodType(double.class, long[].class));
    }
}
