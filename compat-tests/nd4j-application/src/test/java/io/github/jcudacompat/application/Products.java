package io.github.jcudacompat.application;

import static io.github.jcudacompat.application.Matrices.product;
import static io.github.jcudacompat.application.Matrices.random;
import static io.github.jcudacompat.application.Matrices.table;
import static io.github.jcudacompat.application.Matrices.valuesOf;
import static org.nd4j.linalg.indexing.NDArrayIndex.interval;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.complex.IComplexNDArray;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;

/** Levels 2 and 3. */
final class Products {
    private Products() {}

    static void addTo(Map<String, Callable<Outcome>> all) {
        for (char a : "cf".toCharArray()) {
            for (char b : "cf".toCharArray()) {
                all.put("product " + a + b, () -> multiply(random(30, 20, a), random(20, 40, b)));
            }
            all.put("matrix " + a + " times column", () -> multiply(random(2, 3, a), random(3, 1, 'c')));
            all.put("row times matrix " + a, () -> multiply(random(1, 5, 'c'), random(5, 4, a)));
            all.put(
                    "product of views " + a,
                    () -> multiply(block(random(9, 8, a), 3, 4), block(random(7, 9, a), 4, 5)));
            all.put(
                    "matrix times a column of " + a,
                    () -> multiply(random(4, 6, 'f'), random(6, 5, a).getColumn(2)));
            all.put("product into a view of " + a, () -> intoView(random(8, 9, a)));
        }
        all.put("product with a transpose", () -> multiply(random(6, 4, 'c').transpose(), random(6, 5, 'c')));
        all.put("product of 9 MB", () -> multiply(random(1500, 2, 'c'), random(2, 1500, 'c')));
        all.put("gemm with transposes", () -> {
            INDArray a = random(6, 4, 'c');
            INDArray b = random(5, 6, 'f');
            return Outcome.of(product(a.transpose(), b.transpose()), Nd4j.gemm(a, b, true, true));
        });
        all.put("gemm with factors", Products::withFactors);
        all.put("complex product", Products::complex);
        all.put("threads", Products::onThreads);
    }

    private static Outcome multiply(INDArray a, INDArray b) {
        return Outcome.of(product(a, b), a.mmul(b));
    }

    private static INDArray block(INDArray matrix, int rows, int columns) {
        return matrix.get(interval(1, 1 + rows), interval(2, 2 + columns));
    }

    private static Outcome intoView(INDArray whole) {
        INDArray a = random(3, 5, 'c');
        INDArray b = random(5, 4, 'c');
        double[][] expected = valuesOf(whole);
        double[][] product = product(a, b);
        IntStream.range(0, 3).forEach(row -> System.arraycopy(product[row], 0, expected[1 + row], 2, 4));
        a.mmuli(b, block(whole, 3, 4));
        return Outcome.of(expected, whole);
    }

    private static Outcome withFactors() {
        INDArray a = random(3, 5, 'f');
        INDArray b = random(5, 4, 'f');
        INDArray c = random(3, 4, 'f');
        double[][] product = product(a, b);
        double[][] expected = table(3, 4, (row, column) -> 2 * product[row][column] - c.getDouble(row, column));
        Nd4j.getBlasWrapper().level3().gemm('N', 'N', 'N', 2, a, b, -1, c);
        return Outcome.of(expected, c);
    }

    /** The factors are (1 + 2i) A and i B, whose product is (i - 2) A B. */
    private static Outcome complex() {
        INDArray a = random(3, 5, 'c');
        INDArray b = random(5, 4, 'c');
        double[][] product = product(a, b);
        IComplexNDArray result = Spectra.complex(a, 1, 2).mmul(Spectra.complex(b, 0, 1));
        return new Outcome(
                Matrices.flat(table(3, 8, (row, i) -> product[row][i / 2] * (i % 2 == 0 ? -2 : 1))),
                Matrices.flat(Spectra.partsOf(result)));
    }

    private static Outcome onThreads() {
        return IntStream.range(0, 8)
                .mapToObj(i -> CompletableFuture.supplyAsync(
                        () -> IntStream.range(0, 20)
                                .mapToObj(round -> multiply(random(10 + i, 7 + round, 'c'), random(7 + round, 9, 'f')))
                                .reduce(Outcome::and)
                                .orElseThrow(),
                        work -> new Thread(work).start()))
                .toList()
                .stream()
                .map(CompletableFuture::join)
                .reduce(Outcome::and)
                .orElseThrow();
    }
}
