package io.github.jcudacompat.conformance;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.function.Consumer;
import jcuda.CudaException;

/** Turns out-parameters and exceptions into values. */
final class Results {
    private Results() {}

    static int intOf(Consumer<int[]> getter) {
        int[] result = {-12_345};
        getter.accept(result);
        return result[0];
    }

    static long longOf(Consumer<long[]> getter) {
        long[] result = {-12_345};
        getter.accept(result);
        return result[0];
    }

    static float floatOf(Consumer<float[]> getter) {
        float[] result = {Float.NaN};
        getter.accept(result);
        return result[0];
    }

    static String textOf(Consumer<String[]> getter) {
        String[] result = new String[1];
        getter.accept(result);
        return result[0];
    }

    static byte[] bytesOf(Consumer<long[]> size, Consumer<byte[]> getter) {
        return filled(new byte[(int) longOf(size)], getter);
    }

    static <T> T filled(T blank, Consumer<T> getter) {
        getter.accept(blank);
        return blank;
    }

    /** The name of the status with which a call fails. */
    static String failureOf(Runnable call) {
        return assertThrows(CudaException.class, call::run).getMessage();
    }
}
