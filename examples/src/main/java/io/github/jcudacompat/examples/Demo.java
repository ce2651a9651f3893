package io.github.jcudacompat.examples;

import java.io.IOException;

/** What the command line's demo runs: a call of a library, and a kernel. */
public final class Demo {
    private Demo() {}

    /** Takes the number of timed runs, if that is not to be nine. */
    public static void main(String[] args) throws IOException {
        MatrixProduct.main(args);
        Histogram.main(args);
    }
}
