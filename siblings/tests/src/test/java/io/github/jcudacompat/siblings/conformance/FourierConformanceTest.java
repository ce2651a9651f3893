package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static jcuda.jcufft.JCufft.CUFFT_FORWARD;
import static jcuda.jcufft.JCufft.CUFFT_INVERSE;
import static jcuda.jcufft.JCufft.cufftCreate;
import static jcuda.jcufft.JCufft.cufftDestroy;
import static jcuda.jcufft.JCufft.cufftEstimateMany;
import static jcuda.jcufft.JCufft.cufftExecC2C;
import static jcuda.jcufft.JCufft.cufftExecC2R;
import static jcuda.jcufft.JCufft.cufftExecD2Z;
import static jcuda.jcufft.JCufft.cufftExecR2C;
import static jcuda.jcufft.JCufft.cufftExecZ2D;
import static jcuda.jcufft.JCufft.cufftExecZ2Z;
import static jcuda.jcufft.JCufft.cufftGetProperty;
import static jcuda.jcufft.JCufft.cufftGetSize;
import static jcuda.jcufft.JCufft.cufftPlan1d;
import static jcuda.jcufft.JCufft.cufftPlan2d;
import static jcuda.jcufft.JCufft.cufftPlanMany;
import static jcuda.jcufft.JCufft.cufftSetAutoAllocation;
import static jcuda.jcufft.JCufft.cufftSetCompatibilityMode;
import static jcuda.jcufft.JCufft.cufftSetStream;
import static jcuda.jcufft.JCufft.cufftSetWorkArea;
import static jcuda.jcufft.cufftType.CUFFT_C2C;
import static jcuda.jcufft.cufftType.CUFFT_C2R;
import static jcuda.jcufft.cufftType.CUFFT_D2Z;
import static jcuda.jcufft.cufftType.CUFFT_R2C;
import static jcuda.jcufft.cufftType.CUFFT_Z2D;
import static jcuda.jcufft.cufftType.CUFFT_Z2Z;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.jcufft.JCufft;
import jcuda.jcufft.cufftHandle;
import jcuda.jcufft.cufftType;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** cuFFT against the sums that define the transform. */
@Conformance
class FourierConformanceTest {
    private final cufftHandle plan = new cufftHandle();

    /** The sizes of a signal, and where the elements of one side of its transform lie. */
    private record Side(int[] sizes, int[] embedding, int stride, int distance, int batch) {
        static Side withGaps(int[] sizes, int batch, Random random) {
            int[] embedding =
                    Arrays.stream(sizes).map(size -> size + random.nextInt(3)).toArray();
            int stride = 1 + random.nextInt(3);
            return new Side(sizes, embedding, stride, stride * product(embedding) + random.nextInt(4), batch);
        }

        /** Takes the number of an element in the whole batch. */
        int place(int element) {
            int[] index = indexOf(element % product(sizes), sizes);
            int offset = 0;
            for (int dimension = 0; dimension < sizes.length; dimension++) {
                offset = offset * embedding[dimension] + index[dimension];
            }
            return element / product(sizes) * distance + offset * stride;
        }

        /** Lays out a signal in each column, with a filler between the elements. */
        Matrix spread(Matrix signals) {
            int[] sources = new int[batch * distance];
            Arrays.fill(sources, signals.re.length);
            IntStream.range(0, signals.re.length).forEach(element -> sources[place(element)] = element);
            return signals.reshaped(1, signals.re.length)
                    .beside(Matrix.column(5))
                    .transposed()
                    .rowsAt(sources);
        }
    }

    @AfterEach
    void destroyPlan() {
        JCufft.setExceptionsEnabled(false);
        cufftDestroy(plan);
    }

    static Stream<Object[]> layouts() {
        return Stream.of("C2C", "R2C", "C2R", "Z2Z", "D2Z", "Z2D")
                .flatMap(type -> IntStream.range(0, 9).mapToObj(seed -> new Object[] {type, seed}));
    }

    @ParameterizedTest
    @MethodSource("layouts")
    void anyRankSizeStrideAndBatch(String type, int seed) throws ReflectiveOperationException {
        Random random = new Random(31L * seed + type.hashCode());
        int[] sizes =
                random.ints(1 + seed % 3, 2, List.of(140, 18, 8).get(seed % 3)).toArray();
        int batch = 1 + random.nextInt(3);
        Precision from = Precision.valueOf(type.substring(0, 1).replace('R', 'S'));
        Precision to = Precision.valueOf(type.substring(2).replace('R', 'S'));
        boolean real = !from.isComplex() || !to.isComplex();
        Matrix signals = (real ? from.real() : from).random(product(sizes), batch, seed);
        Matrix spectra = real
                ? half(transform(signals, sizes, CUFFT_FORWARD), sizes)
                : transform(signals, sizes, seed % 2 * 2 - 1);
        Side whole = Side.withGaps(sizes, batch, random);
        Side spectral = Side.withGaps(real ? halved(sizes) : sizes, batch, random);
        boolean inverse = !to.isComplex();
        Side in = inverse ? spectral : whole;
        Side out = inverse ? whole : spectral;
        Matrix expected = out.spread(inverse ? signals.scaled(product(sizes)) : spectra);
        Pointer result = to.upload(Matrix.of(expected.rows, 1, (i, j) -> 5));

        cufftPlanMany(
                plan,
                sizes.length,
                sizes,
                in.embedding,
                in.stride,
                in.distance,
                out.embedding,
                out.stride,
                out.distance,
                cufftType.class.getField("CUFFT_" + type).getInt(null),
                batch);
        from.call(
                JCufft.class,
                "cufftExec" + type,
                plan,
                from.upload(in.spread(inverse ? spectra : signals)),
                result,
                real ? List.of() : List.of(seed % 2 * 2 - 1));

        int[] places =
                IntStream.range(0, batch * product(out.sizes)).map(out::place).toArray();
        to.check(expected.rowsAt(places), to.download(result, expected.rows, 1).rowsAt(places));
    }

    @ParameterizedTest
    @CsvSource({"Plan, 1", "Plan, 2", "Plan, 3", "MakePlan, 1", "MakePlan, 2", "MakePlan, 3"})
    void simplePlansInPlace(String way, int rank) {
        int[] sizes = Arrays.copyOf(new int[] {6, 5, 7}, rank);
        List<Object> shape =
                List.of(Arrays.stream(sizes).boxed().toList(), CUFFT_Z2Z, rank == 1 ? List.of(1) : List.of());
        Matrix signal = Precision.Z.random(product(sizes), 1, 3);
        Pointer data = Precision.Z.upload(signal);

        if (way.equals("Plan")) {
            call("Plan" + rank + "d", plan, shape);
        } else {
            makeWithOwnWorkArea(rank + "d", shape);
            assertTrue(longOf(size -> call("Estimate" + rank + "d", shape, size)) >= 0);
        }
        cufftExecZ2Z(plan, data, data, CUFFT_FORWARD);

        Precision.Z.check(transform(signal, sizes, CUFFT_FORWARD), data);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Many", "Many64"})
    void realRowsArePaddedInPlace(String form) {
        int[] sizes = {3, 6};
        Matrix signals = Precision.S.random(18, 2, 3);
        Pointer data = Precision.S.upload(signals.reshaped(6, 6), 8);
        List<Object> shape =
                Arrays.asList(2, form.equals("Many") ? sizes : new long[] {3, 6}, null, 0, 0, null, 0, 0, CUFFT_R2C, 2);

        makeWithOwnWorkArea(form, shape);
        cufftExecR2C(plan, data, data);

        Precision.C.check(half(transform(signals, sizes, CUFFT_FORWARD), sizes), data);
        assertTrue(longOf(size -> cufftEstimateMany(2, sizes, null, 0, 0, null, 0, 0, CUFFT_R2C, 2, size)) >= 0);
    }

    @Test
    void arraysOfFloats() {
        float[] complex = {1, 0, 2, 0, 3, 0, 4, 0};
        float[] half = new float[6];
        float[] back = new float[4];

        withPlan(CUFFT_C2C, () -> cufftExecC2C(plan, complex, complex, CUFFT_FORWARD));
        withPlan(CUFFT_R2C, () -> cufftExecR2C(plan, new float[] {1, 2, 3, 4}, half));
        withPlan(CUFFT_C2R, () -> cufftExecC2R(plan, half, back));

        assertArrayEquals(new float[] {10, 0, -2, 2, -2, 0, -2, -2}, complex, 1e-5f);
        assertArrayEquals(new float[] {10, 0, -2, 2, -2, 0}, half, 1e-5f);
        assertArrayEquals(new float[] {4, 8, 12, 16}, back, 1e-5f);
    }

    @Test
    void arraysOfDoubles() {
        double[] result = new double[8];
        double[] inPlace = {1, 2, 3, 4, 0, 0};

        withPlan(CUFFT_Z2Z, () -> cufftExecZ2Z(plan, new double[] {1, 0, 2, 0, 3, 0, 4, 0}, result, CUFFT_INVERSE));
        withPlan(CUFFT_D2Z, () -> cufftExecD2Z(plan, inPlace, inPlace));
        assertArrayEquals(new double[] {10, 0, -2, 2, -2, 0}, inPlace, 1e-12);
        withPlan(CUFFT_Z2D, () -> cufftExecZ2D(plan, inPlace, inPlace));

        assertArrayEquals(new double[] {10, 0, -2, -2, -2, 0, -2, 2}, result, 1e-12);
        assertArrayEquals(new double[] {4, 8, 12, 16}, Arrays.copyOf(inPlace, 4), 1e-12);
    }

    /** JCuda copies on the default stream, and overwrites the gaps with whatever the device's memory held. */
    @Test
    @Tag(Conformance.CORRECTED)
    void aLargeStridedArrayOnAStreamOfItsOwn() {
        int n = 1 << 19;
        float[] impulse = new float[2 * n];
        float[] result = new float[4 * n];
        impulse[0] = 3;
        Arrays.fill(result, 7);
        cudaStream_t stream =
                filled(new cudaStream_t(), made -> cudaStreamCreateWithFlags(made, cudaStreamNonBlocking));
        cufftPlanMany(plan, 1, new int[] {n}, new int[] {n}, 1, n, new int[] {n}, 2, 2 * n, CUFFT_C2C, 1);
        cufftSetStream(plan, stream);

        cufftExecC2C(plan, impulse, result, CUFFT_FORWARD);

        float[] period = {3, 0, 7, 7};
        assertEquals(
                0,
                IntStream.range(0, result.length)
                        .filter(i -> Math.abs(result[i] - period[i % 4]) > 1e-4)
                        .count());
        cudaStreamDestroy(stream);
        assertEquals("CUFFT_INVALID_PLAN", failureOf(() -> cufftExecC2C(plan, impulse, result, CUFFT_FORWARD)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void anArrayThatIsTooShortForThePlanThrows() {
        float[] unpadded = new float[8];
        cufftPlan1d(plan, 8, CUFFT_R2C, 1);

        assertEquals(
                "Parameter 'cOdata' of cufftExecR2C needs 40 bytes at offset 0, but points to an array of 32 bytes",
                assertThrows(IndexOutOfBoundsException.class, () -> cufftExecR2C(plan, unpadded, new float[8]))
                        .getMessage());
        assertThrows(IndexOutOfBoundsException.class, () -> cufftExecR2C(plan, new float[7], new float[10]));
        float[] tooShort = new float[7];
        assertThrows(IndexOutOfBoundsException.class, () -> cufftExecR2C(plan, tooShort, tooShort));
    }

    @Test
    void anArrayWithoutPaddingGetsAsMuchOfItsSpectrumAsFits() {
        float[] data = {0, 1, 0, 0};
        cufftPlan1d(plan, 4, CUFFT_R2C, 1);

        cufftExecR2C(plan, data, data);

        assertArrayEquals(new float[] {1, 0, 0, -1}, data, 1e-6f);
    }

    @Test
    void textsAndStatuses() {
        Pointer data = Precision.C.room(8, 1);
        assertEquals("cufftHandle[uninitialized]", plan.toString());
        cufftPlan2d(plan, 2, 4, CUFFT_C2C);
        assertEquals(
                "cufftHandle[id=N,dim=2,type=CUFFT_C2C, size=(2,4)]",
                plan.toString().replaceFirst("\\d+", "N"));
        cufftDestroy(plan);

        assertEquals("CUFFT_INVALID_PLAN", failureOf(() -> cufftExecC2C(plan, data, data, CUFFT_FORWARD)));
        assertEquals("CUFFT_INVALID_SIZE", failureOf(() -> cufftPlan1d(new cufftHandle(), 0, CUFFT_C2C, 1)));
        assertEquals(intOf(JCufft::cufftGetVersion) / 1000, intOf(major -> cufftGetProperty(0, major)));
        assertThrows(UnsupportedOperationException.class, () -> cufftSetCompatibilityMode(plan, 0));
    }

    @Test
    void anUnknownTypeCountsAsComplex() {
        float[] data = {1, 0, 1, 0, 1, 0, 1, 0};

        withPlan(0, () -> cufftExecC2C(plan, data, data, CUFFT_FORWARD));

        assertEquals(4, data[0], 1e-5);
    }

    private void withPlan(int type, Runnable use) {
        cufftPlan1d(plan, 4, type, 1);
        use.run();
        cufftDestroy(plan);
    }

    private void makeWithOwnWorkArea(String form, List<Object> shape) {
        cufftCreate(plan);
        cufftSetAutoAllocation(plan, 0);
        assertTrue(longOf(size -> call("GetSize" + form, plan, shape, size)) >= 0);
        long bytes = longOf(size -> call("MakePlan" + form, plan, shape, size));
        assertEquals(bytes, longOf(size -> cufftGetSize(plan, size)));
        cufftSetWorkArea(plan, DeviceMemory.zeroed(bytes + 1));
    }

    private static void call(String name, Object... arguments) {
        Precision.S.call(JCufft.class, "cufft" + name, arguments);
    }

    private static Matrix transform(Matrix signals, int[] sizes, int sign) {
        int count = product(sizes);
        Matrix angles = Matrix.of(count, count, (i, j) -> {
            int[] k = indexOf(i, sizes);
            int[] x = indexOf(j, sizes);
            return sign
                    * 2
                    * Math.PI
                    * IntStream.range(0, sizes.length)
                            .mapToDouble(d -> k[d] * x[d] % sizes[d] / (double) sizes[d])
                            .sum();
        });
        return new Matrix(count, count, (i, j) -> Math.cos(angles.re(i, j)), (i, j) -> Math.sin(angles.re(i, j)))
                .times(signals);
    }

    private static Matrix half(Matrix spectra, int[] sizes) {
        int last = sizes[sizes.length - 1];
        return spectra.rowsAt(IntStream.range(0, spectra.rows)
                .filter(i -> i % last <= last / 2)
                .toArray());
    }

    private static int[] halved(int[] sizes) {
        return IntStream.range(0, sizes.length)
                .map(d -> d == sizes.length - 1 ? sizes[d] / 2 + 1 : sizes[d])
                .toArray();
    }

    private static int[] indexOf(int element, int[] sizes) {
        return IntStream.range(0, sizes.length)
                .map(d -> element / product(Arrays.copyOfRange(sizes, d + 1, sizes.length)) % sizes[d])
                .toArray();
    }

    private static int product(int[] sizes) {
        return Arrays.stream(sizes).reduce(1, (a, b) -> a * b);
    }

    @Test
    void anInterruptedThreadGetsTheWholeResultAndKeepsItsFlag() {
        int size = 10_007;
        float[] impulse = new float[2 * size];
        impulse[0] = 1;
        float[] flat = new float[2 * size];
        IntStream.range(0, size).forEach(i -> flat[2 * i] = 1);
        float[] spectrum = new float[2 * size];
        cufftPlan1d(plan, size, CUFFT_C2C, 1);

        boolean kept;
        Thread.currentThread().interrupt();
        try {
            cufftExecC2C(plan, impulse, spectrum, CUFFT_FORWARD);
        } finally {
            kept = Thread.interrupted();
        }

        assertTrue(kept);
        assertArrayEquals(flat, spectrum, 1e-4f);
    }
}
