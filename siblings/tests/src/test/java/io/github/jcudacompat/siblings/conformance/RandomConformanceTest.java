package io.github.jcudacompat.siblings.conformance;

import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static jcuda.jcurand.JCurand.curandCreateGenerator;
import static jcuda.jcurand.JCurand.curandCreateGeneratorHost;
import static jcuda.jcurand.JCurand.curandCreatePoissonDistribution;
import static jcuda.jcurand.JCurand.curandDestroyDistribution;
import static jcuda.jcurand.JCurand.curandGenerate;
import static jcuda.jcurand.JCurand.curandGenerateLogNormal;
import static jcuda.jcurand.JCurand.curandGenerateLogNormalDouble;
import static jcuda.jcurand.JCurand.curandGenerateLongLong;
import static jcuda.jcurand.JCurand.curandGenerateNormal;
import static jcuda.jcurand.JCurand.curandGenerateNormalDouble;
import static jcuda.jcurand.JCurand.curandGeneratePoisson;
import static jcuda.jcurand.JCurand.curandGenerateSeeds;
import static jcuda.jcurand.JCurand.curandGenerateUniform;
import static jcuda.jcurand.JCurand.curandGenerateUniformDouble;
import static jcuda.jcurand.JCurand.curandGetDirectionVectors32;
import static jcuda.jcurand.JCurand.curandGetDirectionVectors64;
import static jcuda.jcurand.JCurand.curandGetProperty;
import static jcuda.jcurand.JCurand.curandSetGeneratorOffset;
import static jcuda.jcurand.JCurand.curandSetGeneratorOrdering;
import static jcuda.jcurand.JCurand.curandSetPseudoRandomGeneratorSeed;
import static jcuda.jcurand.JCurand.curandSetQuasiRandomGeneratorDimensions;
import static jcuda.jcurand.JCurand.curandSetStream;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_DIRECTION_VECTORS_32_JOEKUO6;
import static jcuda.jcurand.curandDirectionVectorSet.CURAND_DIRECTION_VECTORS_64_JOEKUO6;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_LEGACY;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_MRG32K3A;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_XORWOW;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL32;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL32;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL64;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.jcurand.JCurand;
import jcuda.jcurand.curandDiscreteDistribution;
import jcuda.jcurand.curandGenerator;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** cuRAND against published vectors, and against the moments of its distributions. */
@Conformance
class RandomConformanceTest {
    private static final int COUNT = 1 << 16;

    private final List<curandGenerator> generators = new ArrayList<>();

    @AfterEach
    void destroyGenerators() {
        generators.forEach(JCurand::curandDestroyGenerator);
    }

    /** Random123's vector for a key and a counter of zero. */
    @Test
    void philoxStartsWithItsPublishedBlock() {
        curandGenerator generator = onDevice(CURAND_RNG_PSEUDO_PHILOX4_32_10);
        curandSetPseudoRandomGeneratorSeed(generator, 0);

        assertArrayEquals(new int[] {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}, ints(generator, 4));
    }

    /** With the seed 0, all six words are L'Ecuyer's own 12345. */
    @Test
    void mrgStartsWithItsPublishedNumber() {
        curandGenerator generator = onDevice(CURAND_RNG_PSEUDO_MRG32K3A);
        curandSetPseudoRandomGeneratorSeed(generator, 0);

        assertEquals(
                0.1270111220,
                draw(Precision.D, 1, output -> curandGenerateUniformDouble(generator, output, 1))[0],
                1e-9);
    }

    @ParameterizedTest
    @ValueSource(ints = {101, 121, 161})
    void aSeedAndAnOffsetPickThePlaceOnBothSides(int type) {
        curandGenerator device = onDevice(type);
        curandGenerator host = made(generator -> curandCreateGeneratorHost(generator, type));
        for (curandGenerator generator : List.of(device, host)) {
            curandSetPseudoRandomGeneratorSeed(generator, 42);
            curandSetGeneratorOrdering(generator, CURAND_ORDERING_PSEUDO_LEGACY);
            curandGenerateSeeds(generator);
        }
        curandSetGeneratorOffset(host, 5003);

        assertArrayEquals(
                Arrays.copyOfRange(ints(device, 9000), 5003, 9000),
                filled(new int[3997], array -> curandGenerate(host, Pointer.to(array), 3997)));
    }

    @ParameterizedTest
    @ValueSource(ints = {100, 121, 141, 142, 161, 201, 202, 203, 204})
    void distributionsHaveTheirMoments(int type) {
        curandGenerator g = onDevice(type);
        double mean = Math.exp(0.5 + 0.0625 / 2);
        double variance = Math.expm1(0.0625) * mean * mean;

        checkMoments(0.5, 1.0 / 12, draw(Precision.S, COUNT, output -> curandGenerateUniform(g, output, COUNT)));
        checkMoments(0.5, 1.0 / 12, draw(Precision.D, COUNT, output -> curandGenerateUniformDouble(g, output, COUNT)));
        checkMoments(3, 4, draw(Precision.S, COUNT, output -> curandGenerateNormal(g, output, COUNT, 3, 2)));
        checkMoments(3, 4, draw(Precision.D, COUNT, output -> curandGenerateNormalDouble(g, output, COUNT, 3, 2)));
        checkMoments(
                mean,
                variance,
                draw(Precision.S, COUNT, output -> curandGenerateLogNormal(g, output, COUNT, 0.5f, 0.25f)));
        checkMoments(
                mean,
                variance,
                draw(Precision.D, COUNT, output -> curandGenerateLogNormalDouble(g, output, COUNT, 0.5, 0.25)));
        for (double lambda : new double[] {0.5, 30, 9000}) {
            Pointer counts = filled(Ints.room(COUNT), output -> curandGeneratePoisson(g, output, COUNT, lambda));
            checkMoments(
                    lambda,
                    lambda,
                    Arrays.stream(Ints.download(counts, COUNT)).asDoubleStream().toArray());
        }
    }

    @Test
    void sobolGivesOneDimensionAfterTheOther() {
        curandGenerator narrow = onDevice(CURAND_RNG_QUASI_SOBOL32);
        curandGenerator wide = onDevice(CURAND_RNG_QUASI_SOBOL64);
        curandSetQuasiRandomGeneratorDimensions(narrow, 2);
        curandSetGeneratorOffset(wide, 2);

        assertArrayEquals(
                IntStream.of(0, 2, 3, 1, 0, 2, 1, 3)
                        .map(quarter -> quarter << 30)
                        .toArray(),
                ints(narrow, 8));
        assertArrayEquals(
                new int[] {0, 3 << 30, 0, 1 << 30},
                Ints.download(filled(Ints.room(4), output -> curandGenerateLongLong(wide, output, 2)), 4));
    }

    /** A scrambled sequence starts with its constants. */
    @Test
    @Tag(Conformance.GPU_ONLY)
    void tablesForKernels() {
        int[][] narrow = filled(
                new int[1][][], table -> curandGetDirectionVectors32(table, CURAND_DIRECTION_VECTORS_32_JOEKUO6))[0];
        long[][] wide = filled(
                new long[1][][], table -> curandGetDirectionVectors64(table, CURAND_DIRECTION_VECTORS_64_JOEKUO6))[0];
        curandGenerator scrambled =
                made(generator -> curandCreateGeneratorHost(generator, CURAND_RNG_QUASI_SCRAMBLED_SOBOL64));
        curandDiscreteDistribution histogram =
                filled(new curandDiscreteDistribution(), made -> curandCreatePoissonDistribution(4, made));

        assertArrayEquals(IntStream.range(0, 32).map(bit -> 1 << (31 - bit)).toArray(), narrow[0]);
        assertEquals(narrow[19_999][9], (int) (wide[19_999][9] >>> 32));
        assertEquals(
                ints(onDevice(CURAND_RNG_QUASI_SCRAMBLED_SOBOL32), 1)[0],
                filled(new int[1][], JCurand::curandGetScrambleConstants32)[0][0]);
        assertEquals(
                filled(new long[1], array -> curandGenerateLongLong(scrambled, Pointer.to(array), 1))[0],
                filled(new long[1][], JCurand::curandGetScrambleConstants64)[0][0]);
        assertNotEquals(new curandDiscreteDistribution(), histogram);
        curandDestroyDistribution(histogram);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void aGeneratorOnTheDeviceFillsJavasMemory() {
        int count = 1 << 20;
        curandGenerator generator = onDevice(CURAND_RNG_PSEUDO_PHILOX4_32_10);
        cudaStream_t stream =
                filled(new cudaStream_t(), made -> cudaStreamCreateWithFlags(made, cudaStreamNonBlocking));
        curandSetStream(generator, stream);
        int[] array = new int[count + 8];
        IntBuffer direct =
                ByteBuffer.allocateDirect(32).order(ByteOrder.nativeOrder()).asIntBuffer();

        curandGenerate(generator, Pointer.to(array), count);
        curandGenerate(generator, Pointer.to(direct), 8);

        direct.get(array, count, 8);
        assertArrayEquals(ints(onDevice(CURAND_RNG_PSEUDO_PHILOX4_32_10), count + 8), array);
        cudaStreamDestroy(stream);
        assertEquals("CURAND_STATUS_NOT_INITIALIZED", failureOf(() -> ints(generator, 4)));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void aGeneratorOnTheHostRefusesWhatItCannotWrite() {
        curandGenerator host = made(generator -> curandCreateGeneratorHost(generator, CURAND_RNG_PSEUDO_DEFAULT));

        assertThrows(
                IndexOutOfBoundsException.class, () -> curandGenerateUniformDouble(host, Pointer.to(new float[4]), 4));
        assertEquals("CURAND_STATUS_OUT_OF_RANGE", failureOf(() -> ints(host, 4)));
    }

    @Test
    void statuses() {
        curandGenerator pseudo = onDevice(CURAND_RNG_PSEUDO_XORWOW);
        curandGenerator quasi = onDevice(CURAND_RNG_QUASI_SOBOL32);
        Pointer output = Ints.room(8);
        curandSetQuasiRandomGeneratorDimensions(quasi, 3);

        assertEquals(
                "CURAND_STATUS_LENGTH_NOT_MULTIPLE", failureOf(() -> curandGenerateNormal(pseudo, output, 3, 0, 1)));
        assertEquals("CURAND_STATUS_LENGTH_NOT_MULTIPLE", failureOf(() -> curandGenerate(quasi, output, 4)));
        assertEquals("CURAND_STATUS_TYPE_ERROR", failureOf(() -> curandGenerateLongLong(pseudo, output, 2)));
        assertEquals("CURAND_STATUS_TYPE_ERROR", failureOf(() -> curandSetPseudoRandomGeneratorSeed(quasi, 1)));
        assertEquals("CURAND_STATUS_TYPE_ERROR", failureOf(() -> curandCreateGenerator(new curandGenerator(), 7)));
        assertEquals("CURAND_STATUS_OUT_OF_RANGE", failureOf(() -> curandGeneratePoisson(pseudo, output, 4, -1)));
        assertEquals(intOf(JCurand::curandGetVersion) / 1000, intOf(major -> curandGetProperty(0, major)));
    }

    /** The bounds are six standard errors, for distributions whose kurtosis is below 6. */
    private static void checkMoments(double mean, double variance, double[] sample) {
        double average = Arrays.stream(sample).average().orElseThrow();
        assertEquals(mean, average, 6 * Math.sqrt(variance / COUNT));
        assertEquals(
                variance,
                Arrays.stream(sample).map(x -> (x - average) * (x - average)).sum() / COUNT,
                6 * variance * Math.sqrt(5.0 / COUNT));
    }

    private static double[] draw(Precision precision, int count, Consumer<Pointer> call) {
        return precision.download(filled(DeviceMemory.zeroed((long) count * precision.bytes()), call), count, 1).re;
    }

    private static int[] ints(curandGenerator generator, int count) {
        return Ints.download(filled(Ints.room(count), output -> curandGenerate(generator, output, count)), count);
    }

    private curandGenerator onDevice(int type) {
        return made(generator -> curandCreateGenerator(generator, type));
    }

    private curandGenerator made(Consumer<curandGenerator> create) {
        generators.add(filled(new curandGenerator(), create));
        return generators.get(generators.size() - 1);
    }
}
