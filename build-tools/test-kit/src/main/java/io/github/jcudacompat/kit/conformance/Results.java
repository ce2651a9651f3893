package io.github.jcudacompat.kit.conformance;

import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.function.Consumer;
import jcuda.CudaException;

/** Turns out-parameters and exceptions into values. */
public final class Results {
    private Results() {}

    public static int intOf(Consumer<int[]> getter) {
        int[] result = {-12_345};
        getter.accept(result);
        return result[0];
    }

    public static long longOf(Consumer<long[]> getter) {
        long[] result = {-12_345};
        getter.accept(result);
        return result[0];
    }

    public static float floatOf(Consumer<float[]> getter) {
        float[] result = {Float.NaN};
        getter.accept(result);
        return result[0];
    }

    public static String textOf(Consumer<String[]> getter) {
        String[] result = new String[1];
        getter.accept(result);
        return result[0];
    }

    public static byte[] bytesOf(Consumer<long[]> size, Consumer<byte[]> getter) {
        return filled(new byte[(int) longOf(size)], getter);
    }

    public static <T> T filled(T blank, Consumer<T> getter) {
        getter.accept(blank);
        return blank;
    }

    /** The name of the status with which a call fails. */
    public static String failureOf(Runnable call) {
        return assertThrows(CudaException.class, call::run).getMessage();
    }
}
