package jcuda.compat.internal.platform;

/** Passes on what a method handle has thrown. Its signature declares any {@code Throwable}, but none is checked. */
public final class Unchecked {
    private Unchecked() {}

    public static RuntimeException of(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException runtime ? runtime : new IllegalStateException(thrown);
    }
}
