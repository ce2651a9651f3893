package io.github.jcudacompat.siblings.differential;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_LEGACY;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_DEFAULT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import jcuda.compat.cpu.internal.CpuBackend;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.rand.internal.api.CurandApi;
import jcuda.compat.rand.internal.backend.CurandBackend;
import jcuda.compat.rand.internal.library.CurandLibrary;
import jcuda.runtime.cudaMemcpyKind;

/** Draws the same seeded mixture of numbers from NVIDIA's cuRAND and from the CPU back end's. */
public final class RandomScripts {
    private static final int MAX_COUNT = 300_000;

    private interface Draw {
        int run(CurandApi api, long generator, long output, int count);
    }

    /** @param tolerance 0 if the very bits must agree */
    private record Form(String name, int bytes, double tolerance, Draw draw) {}

    /** A GPU takes sines by a fast approximation, whose error the radius multiplies. */
    private static final List<Form> FORMS = List.of(
            new Form("bits", 4, 0, CurandApi::curandGenerate),
            new Form("long bits", 8, 0, CurandApi::curandGenerateLongLong),
            new Form("floats", 4, 0, CurandApi::curandGenerateUniform),
            new Form("doubles", 8, 0, CurandApi::curandGenerateUniformDouble),
            new Form(
                    "normal floats",
                    4,
                    2e-5,
                    (api, generator, output, count) -> api.curandGenerateNormal(generator, output, count, 0, 1)),
            new Form(
                    "normal doubles",
                    8,
                    1e-13,
                    (api, generator, output, count) -> api.curandGenerateNormalDouble(generator, output, count, 0, 1)),
            new Form(
                    "log-normal doubles",
                    8,
                    1e-13,
                    (api, generator, output, count) ->
                            api.curandGenerateLogNormalDouble(generator, output, count, 0, 0.25)));

    private RandomScripts() {}

    /** @param onDevice whether NVIDIA's generator runs on a GPU */
    public static void compare(int type, boolean onDevice) {
        CurandApi cpu = new CpuBackend().implement(CurandLibrary.INSTANCE, CurandApi.class);
        CurandApi nvidia = CurandBackend.API.get();
        for (int seed = 0; seed < 12; seed++) {
            try (Frame frame = Frame.open()) {
                long expected = frame.allocate(8L * MAX_COUNT);
                long actual = frame.allocate(8L * MAX_COUNT);
                long output = onDevice ? Legacy.valueOf(DeviceMemory.zeroed(8L * MAX_COUNT)) : expected;
                int dimensions = type < CURAND_RNG_QUASI_DEFAULT
                        ? 1
                        : List.of(1, 7, 1000).get(seed % 3);
                long theirs = create(frame, nvidia, type, onDevice, seed, dimensions);
                long ours = create(frame, cpu, type, false, seed, dimensions);
                Random random = new Random(seed);
                for (int step = 0; step < 8; step++) {
                    // A quasi-random normal number in single precision has few good digits in its tails.
                    Form form = FORMS.get(random.nextInt(type >= CURAND_RNG_QUASI_DEFAULT ? 4 : FORMS.size()));
                    int count = random.nextInt(random.nextBoolean() ? 30 : MAX_COUNT / dimensions) * dimensions;
                    int status = form.draw().run(nvidia, theirs, output, count);
                    String place = "seed " + seed + ", step " + step + ": " + count + " " + form.name();
                    assertEquals(status, form.draw().run(cpu, ours, actual, count), place);
                    if (onDevice) {
                        Backend.RUNTIME
                                .get()
                                .cudaMemcpy(expected, output, 8L * MAX_COUNT, cudaMemcpyKind.cudaMemcpyDeviceToHost);
                    }
                    assertAgree(
                            form,
                            memory().view(expected, 8 * MAX_COUNT),
                            memory().view(actual, 8 * MAX_COUNT),
                            status == 0 ? count : 0,
                            place);
                }
                nvidia.curandDestroyGenerator(theirs);
                cpu.curandDestroyGenerator(ours);
            }
        }
    }

    private static long create(Frame frame, CurandApi api, int type, boolean onDevice, int seed, int dimensions) {
        long slot = frame.slot();
        assertEquals(0, onDevice ? api.curandCreateGenerator(slot, type) : api.curandCreateGeneratorHost(slot, type));
        long generator = memory().getLong(slot);
        SplittableRandom random = new SplittableRandom(seed);
        if (type >= CURAND_RNG_QUASI_DEFAULT) {
            api.curandSetQuasiRandomGeneratorDimensions(generator, dimensions);
            api.curandSetGeneratorOffset(generator, seed % 2 * random.nextLong(1 << 30));
        } else if (seed > 0) {
            api.curandSetPseudoRandomGeneratorSeed(generator, random.nextLong());
            api.curandSetGeneratorOffset(generator, seed % 3 == 0 ? 0 : random.nextLong(1L << (5 * seed)));
            api.curandSetGeneratorOrdering(
                    generator, seed % 4 == 0 ? CURAND_ORDERING_PSEUDO_LEGACY : CURAND_ORDERING_PSEUDO_DEFAULT);
        }
        return generator;
    }

    private static void assertAgree(Form form, ByteBuffer expected, ByteBuffer actual, int count, String place) {
        if (form.tolerance() == 0) {
            int bytes = count * form.bytes();
            assertEquals(
                    -1,
                    expected.slice(0, bytes).mismatch(actual.slice(0, bytes)),
                    "the first byte that differs, with " + place);
            return;
        }
        Function<ByteBuffer, double[]> numbers = buffer -> IntStream.range(0, count)
                .mapToDouble(i -> form.bytes() == 4 ? buffer.getFloat(4 * i) : buffer.getDouble(8 * i))
                .toArray();
        assertArrayEquals(numbers.apply(expected), numbers.apply(actual), form.tolerance(), place);
    }
}
