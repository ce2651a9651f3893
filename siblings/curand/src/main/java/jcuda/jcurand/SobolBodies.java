package jcuda.jcurand;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_DIRECTION_VECTORS_32_JOEKUO6;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_DIRECTION_VECTORS_64_JOEKUO6;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6;

import java.util.function.LongFunction;
import java.util.function.LongToIntFunction;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.errors.RejectedArgument;
import jcuda.compat.internal.library.Failure;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.rand.internal.backend.CurandBackend;

/** The functions that give the tables behind cuRAND's Sobol sequences. */
final class SobolBodies {
    private static final int DIMENSIONS = 20_000;

    private SobolBodies() {}

    static int curandGetDirectionVectors32(int[][][] vectors, int set) {
        requireSet(set, CURAND_DIRECTION_VECTORS_32_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_32_JOEKUO6);
        return fetch(
                "vectors",
                vectors,
                table -> CurandBackend.API.get().curandGetDirectionVectors32(table, set),
                address -> rows(address, new int[DIMENSIONS][Integer.SIZE], Integer.SIZE, Integer.BYTES));
    }

    static int curandGetDirectionVectors64(long[][][] vectors, int set) {
        requireSet(set, CURAND_DIRECTION_VECTORS_64_JOEKUO6, CURAND_SCRAMBLED_DIRECTION_VECTORS_64_JOEKUO6);
        return fetch(
                "vectors",
                vectors,
                table -> CurandBackend.API.get().curandGetDirectionVectors64(table, set),
                address -> rows(address, new long[DIMENSIONS][Long.SIZE], Long.SIZE, Long.BYTES));
    }

    static int curandGetScrambleConstants32(int[][] constants) {
        return fetch(
                "constants",
                constants,
                CurandBackend.API.get()::curandGetScrambleConstants32,
                address -> ArrayArguments.refill(address, null, new int[DIMENSIONS]));
    }

    static int curandGetScrambleConstants64(long[][] constants) {
        return fetch(
                "constants",
                constants,
                CurandBackend.API.get()::curandGetScrambleConstants64,
                address -> ArrayArguments.refill(address, null, new long[DIMENSIONS]));
    }

    /** A table of the other width has another size. */
    private static void requireSet(int set, int plain, int scrambled) {
        if (set != plain && set != scrambled) {
            throw new RejectedArgument(
                    Failure.INVALID_VALUE,
                    "The set must be " + curandDirectionVectorSet.stringFor(plain) + " or "
                            + curandDirectionVectorSet.stringFor(scrambled) + ", but is " + set);
        }
    }

    private static <T> int fetch(String parameter, T[] result, LongToIntFunction call, LongFunction<T> reader) {
        if (result.length == 0) {
            throw new IllegalArgumentException("Parameter '" + parameter + "' must have a size >= 1");
        }
        try (Frame frame = Frame.open()) {
            long table = frame.slot();
            int status = call.applyAsInt(table);
            if (status == 0) {
                result[0] = reader.apply(memory().getLong(table));
            }
            return status;
        }
    }

    private static <R> R[] rows(long address, R[] rows, int length, int elementBytes) {
        for (int i = 0; i < rows.length; i++) {
            memory().copyToArray(address + (long) i * length * elementBytes, rows[i], 0, length * elementBytes);
        }
        return rows;
    }
}
