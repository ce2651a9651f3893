package io.github.jcudacompat.application;

import static io.github.jcudacompat.application.Matrices.flat;
import static io.github.jcudacompat.application.Matrices.random;
import static io.github.jcudacompat.application.Matrices.table;

import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.complex.IComplexNDArray;
import org.nd4j.linalg.api.complex.IComplexNumber;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.fft.FFT;

/** Fourier transforms, against the sums that define them. A plain complex matrix has two numbers for each element. */
final class Spectra {
    private Spectra() {}

    static void addTo(Map<String, Callable<Outcome>> all) {
        INDArray row = random(1, 12, 'c');
        INDArray matrix = random(5, 6, 'c');
        double[][] signal = partsOf(row, 1, 0);
        double[][] signals = partsOf(matrix, 1, 2);
        all.put("fft", () -> compare(ofRows(signal, 12), FFT.fft(row)));
        all.put("fft padded", () -> compare(ofRows(signal, 16), FFT.fft(row, 16)));
        all.put("fft cut", () -> compare(ofRows(signal, 7), FFT.fft(complex(row, 1, 0), 7)));
        all.put("fft and back", () -> compare(signal, FFT.ifft(FFT.fft(row))));
        all.put("fft of rows", () -> compare(ofRows(signals, 6), FFT.fft(complex(matrix, 1, 2))));
        all.put(
                "fft of columns",
                () -> compare(transpose(ofRows(transpose(signals), 8)), FFT.fft(complex(matrix, 1, 2), 8, 0)));
        all.put(
                "fft in two dimensions",
                () -> compare(transpose(ofRows(transpose(ofRows(signals, 6)), 5)), FFT.fftn(complex(matrix, 1, 2))));
        all.put("fft in two dimensions and back", () -> compare(signals, FFT.ifftn(FFT.fftn(complex(matrix, 1, 2)))));
    }

    /** The array times a complex number. */
    static IComplexNDArray complex(INDArray array, double real, double imaginary) {
        IComplexNDArray result = Nd4j.createComplex(array.shape());
        for (int row = 0; row < array.size(0); row++) {
            for (int column = 0; column < array.size(1); column++) {
                double value = array.getDouble(row, column);
                // putScalar would round doubles to floats.
                int position = row * result.stride()[0] + column * result.stride()[1];
                result.data().put(position, real * value);
                result.data().put(position + 1, imaginary * value);
            }
        }
        return result;
    }

    static double[][] partsOf(IComplexNDArray array) {
        return table(array.size(0), 2 * array.size(1), (row, i) -> {
            IComplexNumber value = array.getComplex(new int[] {row, i / 2});
            return (i % 2 == 0 ? value.realComponent() : value.imaginaryComponent()).doubleValue();
        });
    }

    private static double[][] partsOf(INDArray array, double real, double imaginary) {
        return table(
                array.size(0),
                2 * array.size(1),
                (row, i) -> array.getDouble(row, i / 2) * (i % 2 == 0 ? real : imaginary));
    }

    private static Outcome compare(double[][] expected, IComplexNDArray actual) {
        return new Outcome(flat(expected), flat(partsOf(actual)));
    }

    private static double[][] transpose(double[][] values) {
        return table(values[0].length / 2, 2 * values.length, (row, i) -> values[i / 2][2 * row + i % 2]);
    }

    private static double[][] ofRows(double[][] values, int size) {
        return table(
                values.length,
                2 * size,
                (row, i) -> IntStream.range(0, Math.min(size, values[0].length / 2))
                        .mapToDouble(k -> {
                            int frequency = i / 2;
                            double angle = -2 * Math.PI * frequency * k / size;
                            double re = values[row][2 * k];
                            double im = values[row][2 * k + 1];
                            return i % 2 == 0
                                    ? re * Math.cos(angle) - im * Math.sin(angle)
                                    : re * Math.sin(angle) + im * Math.cos(angle);
                        })
                        .sum());
    }
}
