package io.github.jcudacompat.consumers;

import static java.lang.Math.PI;
import static java.lang.Math.cos;
import static java.lang.Math.exp;
import static java.lang.Math.sin;
import static java.lang.Math.sinh;
import static java.lang.Math.sqrt;

import java.util.function.DoubleUnaryOperator;

/** The functions that Java lacks, from their definitions. For moderate arguments they are good to 13 digits. */
final class SpecialFunctions {
    private static final int PANELS = 400;

    private SpecialFunctions() {}

    static double erf(double x) {
        double sum = 0;
        double term = x;
        for (int n = 1; sum + term != sum; n++) {
            sum += term;
            term *= 2 * x * x / (2 * n + 1);
        }
        return 2 / sqrt(PI) * exp(-x * x) * sum;
    }

    static double erfinv(double value) {
        double x = 0;
        for (double step = 2; step > 1e-16; step /= 2) {
            x += erf(x) < value ? step : -step;
        }
        return x;
    }

    static double erfcx(double x) {
        return 2 / sqrt(PI) * integral(t -> exp(-t * t - 2 * x * t), 0, x > 3 ? 18 / x : 7);
    }

    static double gamma(double x) {
        return integral(t -> exp(x * t - exp(t)), -70, -5) + integral(t -> exp(x * t - exp(t)), -5, 5);
    }

    static double besselJ(int order, double x) {
        return integral(t -> cos(order * t - x * sin(t)), 0, PI) / PI;
    }

    static double besselY(int order, double x) {
        double wave = integral(t -> sin(x * sin(t) - order * t), 0, PI);
        DoubleUnaryOperator decay = t -> (exp(order * t) + cos(order * PI) * exp(-order * t)) * exp(-x * sinh(t));
        return (wave - integral(decay, 0, 1) - integral(decay, 1, 6)) / PI;
    }

    /** Gauss and Legendre's rule of three points on each panel. */
    private static double integral(DoubleUnaryOperator function, double from, double to) {
        double width = (to - from) / PANELS;
        double offset = sqrt(0.15) * width;
        double sum = 0;
        for (int panel = 0; panel < PANELS; panel++) {
            double middle = from + (panel + 0.5) * width;
            sum += 8 * function.applyAsDouble(middle)
                    + 5 * (function.applyAsDouble(middle - offset) + function.applyAsDouble(middle + offset));
        }
        return sum * width / 18;
    }
}
