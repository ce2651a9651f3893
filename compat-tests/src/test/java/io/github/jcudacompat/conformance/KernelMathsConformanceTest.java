package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.InPrimaryContext.read;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.DoubleBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import jcuda.Pointer;

/** CUDA's maths library, which is PTX full of rare instructions, is as exact as its manual says. */
@Conformance
class KernelMathsConformanceTest extends WithKernels {
    static final String FILE = "maths.cu";

    private static final int CASES = 256;
    private static final double[] SPECIAL = {
        0, -0.0, 1, -1, 0.5, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN, 1e-40, 1e-310, 1e22, 1e300
    };

    private final Random random = new Random();

    /** The errors are in ulps. One more is allowed for Java's own. */
    private record Function(String name, int doubleError, int floatError, DoubleBinaryOperator reference) {}

    KernelMathsConformanceTest() {
        super(FILE);
    }

    @InBothBuilds
    void trigonometryReducesHugeArguments(Build build) {
        check(
                build,
                () -> any(random.nextBoolean() ? 120 : 1000),
                new Function("sin", 2, 2, (x, y) -> Math.sin(x)),
                new Function("cos", 2, 2, (x, y) -> Math.cos(x)),
                new Function("tan", 2, 4, (x, y) -> Math.tan(x)));
    }

    @InBothBuilds
    void elementaryFunctionsAgreeWithJavas(Build build) {
        check(
                build,
                () -> any(random.nextInt(4) == 0 ? 100 : 6),
                new Function("asin", 2, 2, (x, y) -> Math.asin(x)),
                new Function("atan2", 2, 3, Math::atan2),
                new Function("sinh", 2, 3, (x, y) -> Math.sinh(x)),
                new Function("tanh", 1, 2, (x, y) -> Math.tanh(x)),
                new Function("exp", 1, 2, (x, y) -> Math.exp(x)),
                new Function("expm1", 1, 1, (x, y) -> Math.expm1(x)),
                new Function("log", 1, 1, (x, y) -> Math.log(x)),
                new Function("log10", 1, 2, (x, y) -> Math.log10(x)),
                new Function("log1p", 1, 1, (x, y) -> Math.log1p(x)),
                new Function("pow", 2, 4, KernelMathsConformanceTest::pow),
                new Function("cbrt", 1, 1, (x, y) -> Math.cbrt(x)),
                new Function("rsqrt", 1, 2, (x, y) -> 1 / Math.sqrt(x)),
                new Function("hypot", 2, 3, Math::hypot),
                new Function("fmod", 0, 0, (x, y) -> x % y),
                new Function("remainder", 0, 0, Math::IEEEremainder));
    }

    @InBothBuilds
    void specialFunctionsAgreeWithTheirSeriesAndProducts(Build build) {
        check(build, () -> 8 * random.nextDouble() - 4, new Function("erf", 2, 2, (x, y) -> erf(x)));
        check(
                build,
                () -> 3 + random.nextInt(120) / 2.0,
                new Function("tgamma", 10, 5, (x, y) -> gamma(x)),
                new Function("lgamma", 4, 6, (x, y) -> Math.log(gamma(x))));
    }

    private void check(Build build, DoubleSupplier arguments, Function... functions) {
        random.setSeed(22);
        double[] inputs = DoubleStream.generate(arguments).limit(2 * CASES).toArray();
        Pointer in = zeros(4 * CASES);
        Pointer out = zeros(4 * CASES);
        cudaMemcpy(in, Pointer.to(inputs), inputs.length * Double.BYTES, cudaMemcpyHostToDevice);
        List<String> wrong = new ArrayList<>();
        for (Function function : functions) {
            launch(kernel(build, "apply_" + function.name()), 1, CASES, out, in);
            DoubleBuffer results = read(out, inputs.length * Double.BYTES).asDoubleBuffer();
            for (int i = 0; i < inputs.length; i++) {
                boolean single = i % 2 == 1;
                double x = rounded(inputs[i & -2], single);
                double y = rounded(inputs[i | 1], single);
                double expected = rounded(function.reference().applyAsDouble(x, y), single);
                double error = single
                        ? (function.floatError() + 1.0) * Math.ulp((float) expected)
                        : (function.doubleError() + 1.0) * Math.ulp(expected);
                boolean close = Double.isFinite(expected) && Math.abs(expected - results.get(i)) <= error;
                if (!close && Double.compare(expected, results.get(i)) != 0) {
                    wrong.add("%s%s(%s, %s) is %s, not %s"
                            .formatted(function.name(), single ? "f" : "", x, y, results.get(i), expected));
                }
            }
        }
        assertEquals(List.of(), wrong);
    }

    private double any(int exponents) {
        return random.nextInt(8) == 0
                ? SPECIAL[random.nextInt(SPECIAL.length)]
                : Math.scalb(3 * random.nextDouble() - 1, random.nextInt(-exponents / 2, exponents));
    }

    private static double rounded(double value, boolean single) {
        return single ? (float) value : value;
    }

    /** C gives 1 in two cases where Java gives NaN. */
    private static double pow(double x, double y) {
        return x == 1 || x == -1 && Double.isInfinite(y) ? 1 : Math.pow(x, y);
    }

    private static double erf(double x) {
        BigDecimal factor = new BigDecimal(x).pow(2, MathContext.DECIMAL128).negate();
        BigDecimal power = new BigDecimal(x).multiply(new BigDecimal("1.12837916709551257389615890312"));
        BigDecimal sum = power;
        for (int n = 1; n < 15 + 20 * Math.abs(x); n++) {
            power = power.multiply(factor).divide(BigDecimal.valueOf(n), MathContext.DECIMAL128);
            sum = sum.add(power.divide(BigDecimal.valueOf(2L * n + 1), MathContext.DECIMAL128));
        }
        return sum.doubleValue();
    }

    /** For multiples of a half. */
    private static double gamma(double x) {
        BigDecimal product = x % 1 == 0 ? BigDecimal.ONE : new BigDecimal("1.77245385090551602729816748334");
        for (double factor = x - 1; factor > 0; factor--) {
            product = product.multiply(new BigDecimal(factor));
        }
        return product.doubleValue();
    }
}
