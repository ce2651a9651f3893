package io.github.jcudacompat.consumers;

import static java.lang.Math.PI;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;

/** What each function of jcuda-vec is meant to compute, by its name. */
final class JcudaVecFunctions {
    enum Accuracy {
        EXACT,
        /** Within the bounds that NVIDIA states for its maths library. */
        FEW_ULPS,
        /** The reference loses digits itself, and holds only within the range. */
        ROUGH
    }

    /** A function of one operand ignores the second. The operands are taken from the range. */
    record Reference(DoubleBinaryOperator function, Accuracy accuracy, double from, double to) {}

    private final Map<String, Reference> references = new HashMap<>();

    private JcudaVecFunctions() {}

    static Map<String, Reference> of(boolean floats) {
        JcudaVecFunctions functions = new JcudaVecFunctions();
        functions.arithmetic();
        functions.exactOnes();
        functions.exact("nextafter", floats ? (x, y) -> Math.nextAfter((float) x, y) : Math::nextAfter);
        functions.elementaryOnes();
        functions.roughOnes();
        return functions.references;
    }

    private void arithmetic() {
        Map.<String, DoubleBinaryOperator>of(
                        "Add", (x, y) -> x + y, "Sub", (x, y) -> x - y, "Mul", (x, y) -> x * y, "Div", (x, y) -> x / y)
                .forEach((name, function) -> {
                    alsoWithScalar(name.toLowerCase(Locale.ROOT), function);
                    exact("scalar" + name, function);
                });
        alsoWithScalar("lt", (x, y) -> x < y ? 1 : 0);
        alsoWithScalar("lte", (x, y) -> x <= y ? 1 : 0);
        alsoWithScalar("eq", (x, y) -> x == y ? 1 : 0);
        alsoWithScalar("gte", (x, y) -> x >= y ? 1 : 0);
        alsoWithScalar("gt", (x, y) -> x > y ? 1 : 0);
        alsoWithScalar("ne", (x, y) -> x != y ? 1 : 0);
    }

    private void exactOnes() {
        exact("set", (x, y) -> x);
        exact("negate", (x, y) -> -x);
        exact("fabs", (x, y) -> Math.abs(x));
        exact("sqrt", (x, y) -> Math.sqrt(x));
        exact("ceil", (x, y) -> Math.ceil(x));
        exact("floor", (x, y) -> Math.floor(x));
        exact("rint", (x, y) -> Math.rint(x));
        exact("round", (x, y) -> Math.copySign(Math.floor(Math.abs(x) + 0.5), x));
        exact("trunc", (x, y) -> x < 0 ? Math.ceil(x) : Math.floor(x));
        exact("logb", (x, y) -> x != 0 && Double.isFinite(x) ? Math.getExponent(x) : Math.log(Math.abs(x)));
        exact("copysign", Math::copySign);
        exact("fdim", (x, y) -> x <= y ? 0 : x - y);
        exact("fmax", (x, y) -> Double.isNaN(x) || y > x ? y : x);
        exact("fmin", (x, y) -> Double.isNaN(x) || y < x ? y : x);
        exact("fmod", (x, y) -> x % y);
        exact("remainder", Math::IEEEremainder);
    }

    private void elementaryOnes() {
        close("acos", Math::acos, -1, 1);
        close("asin", Math::asin, -1, 1);
        close("atan", Math::atan, -9, 9);
        close("cos", Math::cos, -99, 99);
        close("sin", Math::sin, -99, 99);
        close("tan", Math::tan, -99, 99);
        close("cosh", Math::cosh, -9, 9);
        close("sinh", Math::sinh, -9, 9);
        close("tanh", Math::tanh, -9, 9);
        close("exp", Math::exp, -80, 80);
        close("exp2", x -> Math.pow(2, x), -99, 99);
        close("exp10", x -> Math.pow(10, x), -30, 30);
        close("expm1", Math::expm1, -2, 2);
        close("log", Math::log, 0, 9);
        close("log2", x -> Math.log(x) / Math.log(2), 0, 9);
        close("log10", Math::log10, 0, 9);
        close("log1p", Math::log1p, -1, 2);
        close("cbrt", Math::cbrt, -99, 99);
        close("rcbrt", x -> 1 / Math.cbrt(x), -99, 99);
        close("rsqrt", x -> 1 / Math.sqrt(x), 0, 99);
        references.put("fdivide", new Reference((x, y) -> x / y, Accuracy.FEW_ULPS, -9, 9));
        references.put("hypot", new Reference(Math::hypot, Accuracy.FEW_ULPS, -9, 9));
        references.put("pow", new Reference(Math::pow, Accuracy.FEW_ULPS, -2, 9));
    }

    private void roughOnes() {
        rough("acosh", x -> Math.log(x + Math.sqrt((x - 1) * (x + 1))), 1, 9);
        rough("asinh", x -> Math.log(x + Math.hypot(x, 1)), -9, 9);
        rough("atanh", x -> (Math.log1p(x) - Math.log1p(-x)) / 2, -0.99, 0.99);
        rough("cospi", x -> Math.cos(PI * x), -9, 9);
        rough("sinpi", x -> Math.sin(PI * x), -9, 9);
        rough("erf", SpecialFunctions::erf, -4, 4);
        rough("erfc", x -> 1 - SpecialFunctions.erf(x), -4, 4);
        rough("erfcx", SpecialFunctions::erfcx, -1, 9);
        rough("erfinv", SpecialFunctions::erfinv, -0.999, 0.999);
        rough("erfcinv", x -> SpecialFunctions.erfinv(1 - x), 0.001, 1.999);
        rough("normcdf", x -> (1 + SpecialFunctions.erf(x / Math.sqrt(2))) / 2, -5, 5);
        rough("normcdfinv", x -> Math.sqrt(2) * SpecialFunctions.erfinv(2 * x - 1), 0.001, 0.999);
        rough("tgamma", SpecialFunctions::gamma, 0.5, 12);
        rough("lgamma", x -> Math.log(SpecialFunctions.gamma(x)), 0.5, 12);
        rough("j0", x -> SpecialFunctions.besselJ(0, x), -20, 20);
        rough("j1", x -> SpecialFunctions.besselJ(1, x), -20, 20);
        rough("y0", x -> SpecialFunctions.besselY(0, x), 0.5, 20);
        rough("y1", x -> SpecialFunctions.besselY(1, x), 0.5, 20);
    }

    private void alsoWithScalar(String name, DoubleBinaryOperator function) {
        exact(name, function);
        exact(name + "Scalar", function);
    }

    private void exact(String name, DoubleBinaryOperator function) {
        references.put(name, new Reference(function, Accuracy.EXACT, -9, 9));
    }

    private void close(String name, DoubleUnaryOperator function, double from, double to) {
        references.put(name, new Reference((x, y) -> function.applyAsDouble(x), Accuracy.FEW_ULPS, from, to));
    }

    private void rough(String name, DoubleUnaryOperator function, double from, double to) {
        references.put(name, new Reference((x, y) -> function.applyAsDouble(x), Accuracy.ROUGH, from, to));
    }
}
