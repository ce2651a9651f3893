package jcuda.compat.cpu.siblings.internal.rand;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_BEST;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_DYNAMIC;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_LEGACY;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_PSEUDO_SEEDED;
import static jcuda.jcurand.curandOrdering.CURAND_ORDERING_QUASI_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_MRG32K3A;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_MT19937;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_MTGP32;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_PHILOX4_32_10;
import static jcuda.jcurand.curandRngType.CURAND_RNG_PSEUDO_XORWOW;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_DEFAULT;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL32;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL32;
import static jcuda.jcurand.curandRngType.CURAND_RNG_QUASI_SOBOL64;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_LENGTH_NOT_MULTIPLE;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_NOT_INITIALIZED;
import static jcuda.jcurand.curandStatus.CURAND_STATUS_TYPE_ERROR;

import java.nio.ByteBuffer;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToLongFunction;
import jcuda.compat.cpu.internal.device.HandleTable;
import jcuda.compat.cpu.internal.device.Work;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.siblings.internal.call.StreamChoice;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** A generator, and the functions that make, set and run one. */
final class CpuGenerator {
    private static final HandleTable<CpuGenerator> HANDLES = new HandleTable<>("generator", Status.INVALID_HANDLE);
    private static final Set<Integer> TYPES = Set.of(
            CURAND_RNG_PSEUDO_DEFAULT,
            CURAND_RNG_PSEUDO_XORWOW,
            CURAND_RNG_PSEUDO_MRG32K3A,
            CURAND_RNG_PSEUDO_MTGP32,
            CURAND_RNG_PSEUDO_MT19937,
            CURAND_RNG_PSEUDO_PHILOX4_32_10,
            CURAND_RNG_QUASI_DEFAULT,
            CURAND_RNG_QUASI_SOBOL32,
            CURAND_RNG_QUASI_SCRAMBLED_SOBOL32,
            CURAND_RNG_QUASI_SOBOL64,
            CURAND_RNG_QUASI_SCRAMBLED_SOBOL64);
    private static final int CHUNK = 4096;

    private final int type;
    private final @Nullable StreamChoice stream;
    private long seed;
    private long offset;
    private int ordering;
    private int dimensions = 1;

    /** The points of a quasi-random sequence that calls have asked for since its start. */
    private long pointsAsked;

    /** A change of the settings starts another, while work on the stream may still draw from this one. */
    private @Nullable Sequence sequence;

    private CpuGenerator(int type, boolean onHost) {
        this.type = type;
        this.stream = onHost ? null : new StreamChoice();
    }

    @Implements({"curandCreateGenerator", "curandCreateGeneratorHost"})
    static void create(String function, long generator, int type) {
        requireType(TYPES.contains(type), "the CPU back end has no generator of the type " + type);
        Host.putLong(generator, HANDLES.add(new CpuGenerator(type, function.endsWith("Host"))));
    }

    @Implements("curandDestroyGenerator")
    static void destroy(long generator) {
        found(generator);
        HANDLES.remove(generator);
    }

    @Implements("curandSetStream")
    static void setStream(long generator, long stream) {
        StreamChoice choice = found(generator).stream;
        if (choice != null) {
            choice.set(stream);
        }
    }

    @Implements("curandSetPseudoRandomGeneratorSeed")
    static void setSeed(long handle, long seed) {
        CpuGenerator generator = found(handle);
        requireType(!generator.isQuasi(), "a quasi-random generator has no seed");
        generator.restart(() -> generator.seed = seed);
    }

    @Implements("curandSetGeneratorOffset")
    static void setOffset(long handle, long offset) {
        CpuGenerator generator = found(handle);
        requireType(!generator.isTwister(), "a Mersenne twister has no offset");
        generator.restart(() -> generator.offset = offset);
    }

    @Implements("curandSetGeneratorOrdering")
    static void setOrdering(long handle, int ordering) {
        CpuGenerator generator = found(handle);
        StatusException.require(generator.has(ordering), "this generator does not have that ordering");
        generator.restart(() -> generator.ordering = ordering);
    }

    @Implements("curandSetQuasiRandomGeneratorDimensions")
    static void setDimensions(long handle, int dimensions) {
        CpuGenerator generator = found(handle);
        requireType(generator.isQuasi(), "only a quasi-random generator has dimensions");
        StatusException.requireWithin(
                "on the CPU back end, the number of dimensions", dimensions, 1, Sobol.MAX_DIMENSIONS);
        generator.restart(() -> generator.dimensions = dimensions);
    }

    @Implements("curandGenerateSeeds")
    static void generateSeeds(long generator) {
        found(generator);
    }

    @Implements({"curandGenerate", "curandGenerateLongLong"})
    static void bits(String function, long handle, long output, long n) {
        CpuGenerator generator = found(handle);
        boolean wide = function.endsWith("LongLong");
        requireType(wide == generator.isWide(), "longs come from the generators of 64 bits, and ints from the others");
        generator.generate(output, n, wide ? Long.BYTES : Integer.BYTES, Sequence::bits);
    }

    @Implements("curandGenerateUniform")
    static void uniformFloats(long generator, long output, long n) {
        found(generator).generate(output, n, Float.BYTES, from -> Float.floatToRawIntBits(from.uniformFloat()));
    }

    @Implements("curandGenerateUniformDouble")
    static void uniformDoubles(long generator, long output, long n) {
        found(generator).generate(output, n, Double.BYTES, from -> Double.doubleToRawLongBits(from.uniformDouble()));
    }

    @Implements({"curandGenerateNormal", "curandGenerateLogNormal"})
    static void normalFloats(String function, long generator, long output, long n, float mean, float deviation) {
        DoubleUnaryOperator shape = shape(function, mean, deviation);
        forPairs(generator, n)
                .generate(
                        output,
                        n,
                        Float.BYTES,
                        from -> Float.floatToRawIntBits((float) shape.applyAsDouble(from.normalFloat())));
    }

    @Implements({"curandGenerateNormalDouble", "curandGenerateLogNormalDouble"})
    static void normalDoubles(String function, long generator, long output, long n, double mean, double deviation) {
        DoubleUnaryOperator shape = shape(function, mean, deviation);
        forPairs(generator, n)
                .generate(
                        output,
                        n,
                        Double.BYTES,
                        from -> Double.doubleToRawLongBits(shape.applyAsDouble(from.normalDouble())));
    }

    @Implements("curandGeneratePoisson")
    static void poisson(long generator, long output, long n, double lambda) {
        Poisson distribution = new Poisson(lambda);
        found(generator).generate(output, n, Integer.BYTES, from -> distribution.of(from.uniformDouble()));
    }

    private static DoubleUnaryOperator shape(String function, double mean, double deviation) {
        DoubleUnaryOperator scaled = normal -> mean + deviation * normal;
        return function.contains("Log") ? scaled.andThen(Math::exp) : scaled;
    }

    private static CpuGenerator forPairs(long handle, long n) {
        CpuGenerator generator = found(handle);
        requireMultiple(n, generator.type <= CURAND_RNG_PSEUDO_MRG32K3A ? 2 : 1);
        return generator;
    }

    private synchronized void restart(Runnable change) {
        change.run();
        sequence = null;
        pointsAsked = 0;
    }

    private synchronized void generate(long output, long n, int bytes, ToLongFunction<Sequence> number) {
        requireMultiple(n, dimensions);
        if (isQuasi() && !Sobol.reaches(offset + pointsAsked + n / dimensions)) {
            throw Status.NOT_SUPPORTED.because("the points of a quasi-random sequence beyond 2^31 need a GPU");
        }
        if (n == 0) {
            return;
        }
        if (sequence == null) {
            sequence = start();
        }
        Sequence from = sequence;
        if (stream == null) {
            fill(from, Host.checked("the output", output, Shape.times(n, bytes)), n, bytes, number);
        } else {
            try (Work work = new Work(stream.get())) {
                long storage = work.device("the output", output, Shape.times(n, bytes));
                work.submit(false, () -> fill(from, storage, n, bytes, number));
            }
        }
        pointsAsked += n / dimensions;
    }

    private static void fill(Sequence from, long storage, long n, int bytes, ToLongFunction<Sequence> number) {
        // Two streams may run the work of one generator at once.
        synchronized (from) {
            from.begin(n);
            for (long done = 0; done < n; done += CHUNK) {
                ByteBuffer chunk = memory().view(storage + done * bytes, (int) Math.min(n - done, CHUNK) * bytes);
                while (chunk.hasRemaining()) {
                    if (bytes == Long.BYTES) {
                        chunk.putLong(number.applyAsLong(from));
                    } else {
                        chunk.putInt((int) number.applyAsLong(from));
                    }
                }
            }
        }
    }

    /** The Mersenne twisters depend on tables of NVIDIA's, so Philox stands in for them. */
    private Sequence start() {
        if (isQuasi()) {
            return new Sobol(
                    dimensions,
                    offset,
                    isWide(),
                    type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL32 || type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64);
        }
        return switch (type) {
            case CURAND_RNG_PSEUDO_DEFAULT, CURAND_RNG_PSEUDO_XORWOW -> new Xorwow(seed, offset);
            case CURAND_RNG_PSEUDO_MRG32K3A ->
                new Mrg32k3a(
                        seed,
                        offset,
                        ordering == CURAND_ORDERING_PSEUDO_LEGACY ? Mrg32k3a.LEGACY_LANES : Mrg32k3a.LANES);
            default -> new Philox(seed, offset);
        };
    }

    private boolean has(int wanted) {
        return switch (wanted) {
            case CURAND_ORDERING_QUASI_DEFAULT -> isQuasi();
            case CURAND_ORDERING_PSEUDO_DEFAULT, CURAND_ORDERING_PSEUDO_LEGACY -> !isQuasi();
            case CURAND_ORDERING_PSEUDO_BEST -> !isQuasi() && (stream != null || type != CURAND_RNG_PSEUDO_MT19937);
            case CURAND_ORDERING_PSEUDO_SEEDED -> type <= CURAND_RNG_PSEUDO_XORWOW;
            case CURAND_ORDERING_PSEUDO_DYNAMIC -> !isQuasi() && stream != null && type != CURAND_RNG_PSEUDO_MT19937;
            default -> false;
        };
    }

    private boolean isQuasi() {
        return type >= CURAND_RNG_QUASI_DEFAULT;
    }

    private boolean isWide() {
        return type == CURAND_RNG_QUASI_SOBOL64 || type == CURAND_RNG_QUASI_SCRAMBLED_SOBOL64;
    }

    private boolean isTwister() {
        return type == CURAND_RNG_PSEUDO_MTGP32 || type == CURAND_RNG_PSEUDO_MT19937;
    }

    private static CpuGenerator found(long handle) {
        try {
            return HANDLES.get(handle);
        } catch (StatusException unknown) {
            throw unknown.reportedAs(CURAND_STATUS_NOT_INITIALIZED);
        }
    }

    private static void requireType(boolean condition, String otherwise) {
        if (!condition) {
            throw Status.INVALID_VALUE.because(otherwise).reportedAs(CURAND_STATUS_TYPE_ERROR);
        }
    }

    private static void requireMultiple(long n, int factor) {
        if (n % factor != 0) {
            throw Status.INVALID_VALUE
                    .because("the count must be a multiple of " + factor)
                    .reportedAs(CURAND_STATUS_LENGTH_NOT_MULTIPLE);
        }
    }
}
