package jcuda.compat.cpu.siblings.internal.rand;

import java.util.Arrays;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import org.apache.commons.math3.special.Gamma;

/** Turns a uniform number into one of a Poisson distribution, by a table of its cumulative probabilities. */
final class Poisson {
    private static final double MAX_LAMBDA = 400_000;

    private final int least;
    private final double[] cumulative;

    Poisson(double lambda) {
        StatusException.require(lambda > 0 && lambda <= MAX_LAMBDA, "lambda must be above 0, and 400,000 at most");
        // No uniform double reaches further into the tails.
        double reach = 10 * Math.sqrt(lambda) + 20;
        least = (int) Math.max(lambda - reach, 0);
        cumulative = new double[(int) (lambda + reach) - least];
        Arrays.setAll(
                cumulative, i -> Math.exp((least + i) * Math.log(lambda) - lambda - Gamma.logGamma(least + i + 1)));
        Arrays.parallelPrefix(cumulative, Double::sum);
    }

    int of(double uniform) {
        int found = Arrays.binarySearch(cumulative, uniform * cumulative[cumulative.length - 1]);
        return least + (found < 0 ? -found - 1 : found);
    }
}
