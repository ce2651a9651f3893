package jcuda.compat.cpu.siblings.internal.fft;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import jcuda.compat.cpu.internal.memory.Bytes;
import jcuda.compat.cpu.siblings.internal.call.Element;
import jcuda.compat.cpu.siblings.internal.call.Values;
import jcuda.compat.fft.internal.arguments.PlanLayout;
import org.jtransforms.fft.DoubleFFT_1D;

/**
 * The arithmetic of a plan. Every signal is transformed as complex numbers in double precision, one dimension after
 * the other, which serves all types, ranks and sizes alike.
 */
final class Fourier {
    /** JTransforms shares out transforms from 8,192 values, and pads an awkward size to up to four times its own. */
    private static final int SHARED_SIZE = 1024;

    private final PlanLayout layout;
    private final int[] sizes;
    private final int last;
    private final Map<Integer, DoubleFFT_1D> bySize = new HashMap<>();

    Fourier(PlanLayout layout) {
        this.layout = layout;
        this.sizes = layout.sizes().stream().mapToInt(Long::intValue).toArray();
        this.last = sizes[sizes.length - 1];
    }

    PlanLayout layout() {
        return layout;
    }

    /** Takes storage whose ranges have been checked. */
    void run(long input, long output, boolean inverse) {
        if (Arrays.stream(sizes).allMatch(size -> size < SHARED_SIZE)) {
            runHere(input, output, inverse);
            return;
        }
        // When its caller is interrupted, JTransforms stops waiting for its threads and returns a partial result.
        try {
            CompletableFuture.runAsync(() -> runHere(input, output, inverse), Fourier::startThread)
                    .join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static void startThread(Runnable work) {
        new Thread(work, "jcuda-cpu-fft").start();
    }

    private void runHere(long input, long output, boolean inverse) {
        PlanLayout.Side in = layout.input(input == output);
        PlanLayout.Side out = layout.output(input == output);
        // In place, one signal's result may lie where another's input does.
        boolean overlaps =
                input == output && layout.batch() > 1 && !layout.advanced().isEmpty();
        long source = overlaps ? memory().allocate(in.bytes(layout.batch())) : input;
        try {
            if (overlaps) {
                Bytes.copy(source, input, in.bytes(layout.batch()));
            }
            for (long signal = 0; signal < layout.batch(); signal++) {
                Values data = new Values(Arrays.stream(sizes).reduce(1, Math::multiplyExact), true);
                move(in, source + signal * in.distance() * in.elementBytes(), data, true);
                transform(data, inverse);
                move(out, output + signal * out.distance() * out.elementBytes(), data, false);
            }
        } finally {
            if (overlaps) {
                memory().free(source);
            }
        }
    }

    private void transform(Values data, boolean inverse) {
        int step = data.size();
        for (int size : sizes) {
            step /= size;
            DoubleFFT_1D fft = size == 1 ? null : fftOf(size);
            double[] line = new double[2 * size];
            for (int i = 0; fft != null && i < data.size() / size; i++) {
                int first = i / step * step * size + i % step;
                // The last dimension is also the last in which elements are neighbours.
                boolean halved = layout.hasRealOutput() && step == 1 && size == last;
                for (int k = 0; k < size; k++) {
                    boolean mirrored = halved && k > size / 2;
                    int from = first + (mirrored ? size - k : k) * step;
                    line[2 * k] = data.re(from);
                    line[2 * k + 1] = mirrored ? -data.im(from) : data.im(from);
                }
                if (inverse) {
                    fft.complexInverse(line, false);
                } else {
                    fft.complexForward(line);
                }
                for (int k = 0; k < size; k++) {
                    data.set(first + k * step, line[2 * k], line[2 * k + 1]);
                }
            }
        }
    }

    private synchronized DoubleFFT_1D fftOf(int size) {
        return bySize.computeIfAbsent(size, DoubleFFT_1D::new);
    }

    /** Reads or writes one signal, row by row. Half a spectrum takes the start of each row of the data. */
    private void move(PlanLayout.Side side, long signal, Values data, boolean reading) {
        boolean single = layout.precision() == Float.BYTES;
        Element type = side.elementBytes() == layout.precision()
                ? (single ? Element.S : Element.D)
                : (single ? Element.C : Element.Z);
        int length = side.sizes().get(sizes.length - 1).intValue();
        int run = side.stride() == 1 ? length : 1;
        long rowStep = sizes.length > 1 ? side.step(sizes.length - 2) : 0;
        long planeStep = side.step(0);
        int rowsOfPlane = sizes.length > 1 ? sizes[sizes.length - 2] : 1;
        for (int row = 0; row < data.size() / last; row++) {
            long start = row / rowsOfPlane * planeStep + row % rowsOfPlane * rowStep;
            for (int k = 0; k < length; k += run) {
                long address = signal + (start + k * side.stride()) * type.bytes();
                if (reading) {
                    type.read(address, data, row * last + k, run);
                } else {
                    type.write(address, data, row * last + k, run);
                }
            }
        }
    }
}
