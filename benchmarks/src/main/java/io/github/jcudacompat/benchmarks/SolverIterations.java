package io.github.jcudacompat.benchmarks;

import io.github.jcudacompat.examples.facade.ConjugateGradients;
import io.github.jcudacompat.examples.facade.SparseMatrix;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import jcuda.compat.Device;

/** Times an iteration of the example's conjugate gradients. {@code solver_iterations.py} does the same in CuPy. */
public final class SolverIterations {
    private static final int[] SIDES = {100, 2000};

    /** Too few to converge on the smaller grid, after which an iteration would only move zeros. */
    private static final int ITERATIONS = 100;

    private static final int WARM_UPS = 3;
    private static final int RUNS = 7;

    private SolverIterations() {}

    /** Prints a row of a table for each size, and writes the kernels to the file that the argument names. */
    public static void main(String[] args) throws IOException {
        Files.writeString(Path.of(args[0]), ConjugateGradients.SOURCE);
        try (Device kept = Device.open(0)) {
            for (int side : SIDES) {
                printRow(kept.ordinal(), SparseMatrix.laplacian(side));
            }
        }
    }

    private static void printRow(int ordinal, SparseMatrix a) {
        double[] b = new double[a.order()];
        Arrays.fill(b, 1);
        double[] micros = new double[WARM_UPS + RUNS];
        double residual = 0;
        for (int run = 0; run < micros.length; run++) {
            try (Device gpu = Device.open(ordinal)) {
                ConjugateGradients solver = new ConjugateGradients(gpu, a, b);
                long start = System.nanoTime();
                solver.enqueue(ITERATIONS);
                residual = solver.residual();
                micros[run] = (System.nanoTime() - start) / 1e3 / ITERATIONS;
            }
        }
        double[] sorted = Arrays.stream(micros).skip(WARM_UPS).sorted().toArray();
        System.out.printf(
                Locale.ROOT,
                "| Facade, JDK %d | %d | %.1f | %.1f to %.1f | %.9e |%n",
                Runtime.version().feature(),
                a.order(),
                sorted[RUNS / 2],
                sorted[0],
                sorted[RUNS - 1],
                residual);
    }
}
