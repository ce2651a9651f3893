package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Contender;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The benchmarks' data. It consists of whole numbers that keep every sum exact. */
final class Numbers {
    private static final int SCATTER = 0x9E3779B1;

    private Numbers() {}

    /** Fills in a sequence that does not repeat, so that a misplaced block shows. */
    static void fill(FloatBuffer values, int seed) {
        forEachIndex(values, i -> values.put(i, at(i, seed)));
    }

    static void checkFilled(FloatBuffer values, int seed) {
        forEachIndex(values, i -> check(values, i, at(i, seed)));
    }

    /** Fills in numbers from 0 to 3. */
    static void fillSmall(FloatBuffer values, int seed) {
        forEachIndex(values, i -> values.put(i, (i * SCATTER + seed) >>> 30));
    }

    static void clear(FloatBuffer values) {
        forEachIndex(values, i -> values.put(i, 0));
    }

    /** Checks that operand 2 is the product of 0 and 1, by multiplying both sides with a vector. */
    static void checkProduct(Contender contender, int n) {
        long[] probe = ThreadLocalRandom.current().longs(n, 1, 1000).toArray();
        if (!Arrays.equals(
                times(contender.host(2), probe), times(contender.host(0), times(contender.host(1), probe)))) {
            throw new IllegalStateException("The product of order " + n + " is wrong");
        }
    }

    static void check(FloatBuffer values, int index, float expected) {
        if (values.get(index) != expected) {
            throw new IllegalStateException("Element " + index + " is " + values.get(index) + ", not " + expected);
        }
    }

    // On one thread, preparing and checking the large arrays would take longer than all their copies.
    private static void forEachIndex(FloatBuffer values, IntConsumer action) {
        IntStream.range(0, values.limit()).parallel().forEach(action);
    }

    private static float at(int index, int seed) {
        return 1f + ((index * SCATTER + seed) >>> 9);
    }

    private static long[] times(FloatBuffer columnMajor, long[] vector) {
        long[] product = new long[vector.length];
        for (int column = 0; column < vector.length; column++) {
            for (int row = 0; row < vector.length; row++) {
                product[row] += Math.round(columnMajor.get(column * vector.length + row)) * vector[column];
            }
        }
        return product;
    }
}
