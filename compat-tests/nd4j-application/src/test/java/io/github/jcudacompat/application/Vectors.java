package io.github.jcudacompat.application;

import static io.github.jcudacompat.application.Matrices.flat;
import static io.github.jcudacompat.application.Matrices.random;
import static io.github.jcudacompat.application.Matrices.table;
import static io.github.jcudacompat.application.Matrices.valuesOf;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.BiConsumer;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.blas.Level1;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;

/** Level 1, element-wise operations and reductions. */
final class Vectors {
    private static final int LENGTH = 50;

    private Vectors() {}

    static void addTo(Map<String, Callable<Outcome>> all) {
        // The second row shows a read past the first.
        addLevel1(all, "", () -> random(2, LENGTH, 'c').getRow(0), () -> random(1, LENGTH, 'f'));
        addLevel1(
                all,
                " of views",
                () -> random(LENGTH, 3, 'c').getColumn(1),
                () -> random(LENGTH, 4, 'f').getColumn(2));
        all.put(
                "axpy of buffers",
                () -> update(
                        random(1, LENGTH, 'c'),
                        random(1, LENGTH, 'f'),
                        (x, y) -> x,
                        (x, y) -> 3 * x + y,
                        (x, y) -> level1().axpy(LENGTH, 3, x.data(), 0, 1, y.data(), 0, 1)));
        all.put(
                "axpy of matrices",
                () -> update(
                        random(5, 7, 'c'),
                        random(5, 7, 'f'),
                        (x, y) -> x,
                        (x, y) -> 3 * x + y,
                        (x, y) -> level1().axpy(35, 3, x, y)));
        all.put(
                "element-wise",
                () -> update(
                        random(5, 7, 'c'),
                        random(5, 7, 'f'),
                        (x, y) -> x,
                        (x, y) -> (y + x) * x - 2,
                        (x, y) -> y.addi(x).muli(x).subi(2)));
        all.put("tanh", () -> {
            INDArray x = random(5, 7, 'c');
            return Outcome.of(table(5, 7, (row, column) -> Math.tanh(x.getDouble(row, column))), Transforms.tanh(x));
        });
        all.put("reductions", () -> {
            INDArray x = random(5, 7, 'c');
            double[][] values = valuesOf(x);
            return Outcome.of(Arrays.stream(flat(values)).sum(), x.sumNumber().doubleValue())
                    .and(Outcome.of(
                            Arrays.stream(flat(values)).max().orElseThrow(),
                            x.maxNumber().doubleValue()))
                    .and(Outcome.of(
                            table(
                                    5,
                                    1,
                                    (row, only) -> Arrays.stream(values[row]).sum() / 7),
                            x.mean(1)));
        });
    }

    private static void addLevel1(
            Map<String, Callable<Outcome>> all, String kind, Supplier<INDArray> xs, Supplier<INDArray> ys) {
        double[] a = flat(valuesOf(xs.get()));
        double[] b = flat(valuesOf(ys.get()));
        double dot = IntStream.range(0, LENGTH).mapToDouble(i -> a[i] * b[i]).sum();
        double norm = Math.sqrt(Arrays.stream(a).map(x -> x * x).sum());
        int largest = IntStream.range(0, LENGTH)
                .boxed()
                .max(Comparator.comparing(i -> Math.abs(a[i])))
                .orElseThrow();
        all.put("dot" + kind, () -> Outcome.of(dot, level1().dot(LENGTH, 1, xs.get(), ys.get())));
        all.put("nrm2" + kind, () -> Outcome.of(norm, level1().nrm2(xs.get())));
        all.put("asum" + kind, () -> Outcome.of(Arrays.stream(a).map(Math::abs).sum(), level1().asum(xs.get())));
        all.put("iamax" + kind, () -> Outcome.of(largest, level1().iamax(xs.get())));
        all.put(
                "axpy" + kind,
                () -> update(
                        xs.get(),
                        ys.get(),
                        (x, y) -> x,
                        (x, y) -> 3 * x + y,
                        (x, y) -> level1().axpy(LENGTH, 3, x, y)));
        all.put(
                "scal" + kind,
                () -> update(xs.get(), ys.get(), (x, y) -> 3 * x, (x, y) -> y, (x, y) -> level1().scal(LENGTH, 3, x)));
        all.put(
                "copy" + kind,
                () -> update(xs.get(), ys.get(), (x, y) -> x, (x, y) -> x, (x, y) -> level1().copy(x, y)));
        all.put(
                "swap" + kind,
                () -> update(xs.get(), ys.get(), (x, y) -> y, (x, y) -> x, (x, y) -> level1().swap(x, y)));
    }

    private static Outcome update(
            INDArray x,
            INDArray y,
            DoubleBinaryOperator newX,
            DoubleBinaryOperator newY,
            BiConsumer<INDArray, INDArray> operation) {
        double[][] expectedX = combine(x, y, newX);
        double[][] expectedY = combine(x, y, newY);
        operation.accept(x, y);
        return Outcome.of(expectedX, x).and(Outcome.of(expectedY, y));
    }

    private static double[][] combine(INDArray x, INDArray y, DoubleBinaryOperator operator) {
        return table(
                x.size(0),
                x.size(1),
                (row, column) -> operator.applyAsDouble(x.getDouble(row, column), y.getDouble(row, column)));
    }

    private static Level1 level1() {
        return Nd4j.getBlasWrapper().level1();
    }
}
