package io.github.jcudacompat.consumers;

import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuLaunchKernel;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.DoubleStream;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import net.finmath.montecarlo.BrownianMotion;
import net.finmath.montecarlo.RandomVariableFromDoubleArray;
import net.finmath.montecarlo.cuda.RandomVariableCuda;
import net.finmath.montecarlo.cuda.alternative.BrownianMotionCudaWithRandomVariableCuda;
import net.finmath.stochastic.RandomVariable;
import net.finmath.time.TimeDiscretizationFromArray;

/** What {@link FinmathTest} runs. */
final class FinmathProgram {
    private static final int PATHS = 100_000;

    /** Each is worked out with kernels, and with finmath's own arrays of doubles. */
    private static final List<BinaryOperator<RandomVariable>> FORMULAS = List.of(
            (x, y) -> x.cap(2.5).floor(1.5).add(3).sub(1).mult(5).div(3),
            (x, y) -> x.bus(y.add(9)).vid(y).pow(1.5),
            (x, y) -> x.exp().add(y).log().sqrt().invert(),
            (x, y) -> x.sub(y).abs().add(1).squared(),
            (x, y) -> x.cap(y).mult(x.floor(y)).div(y),
            (x, y) -> x.accrue(y, 0.5).discount(x, 0.25),
            (x, y) -> x.addProduct(y, x).addProduct(y, 3));

    private FinmathProgram() {}

    public static void main(String[] args) {
        // Only an exit ends finmath's thread.
        try {
            checkArithmetic();
            checkSum();
            checkPrice();
        } catch (RuntimeException | Error e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private static void checkArithmetic() {
        double[] x = new Random(1).doubles(PATHS, 1, 3).toArray();
        double[] y = new Random(2).doubles(PATHS, 1, 3).toArray();
        for (BinaryOperator<RandomVariable> formula : FORMULAS) {
            double[] expected = formula.apply(
                            new RandomVariableFromDoubleArray(0, x), new RandomVariableFromDoubleArray(0, y))
                    .getRealizations();
            RandomVariable result = formula.apply(new RandomVariableCuda(0, x), new RandomVariableCuda(0, y));
            assertEquals(RandomVariableCuda.class, result.getClass());
            double[] actual = result.getRealizations();
            for (int i = 0; i < PATHS; i++) {
                assertEquals(expected[i], actual[i], 2e-6 * expected[i], "formula " + FORMULAS.indexOf(formula));
            }
        }
        System.out.println("Arithmetic: right");
    }

    /** finmath loads this kernel, its only kind with barriers, but this release takes its averages on the host. */
    private static void checkSum() {
        int threads = 256;
        int blocks = PATHS / (2 * threads) + 1;
        double[] values = new Random(3).ints(PATHS, 0, 1000).asDoubleStream().toArray();
        cuCtxSetCurrent(RandomVariableCuda.context);
        CUfunction kernel = Kernels.find(RandomVariableCuda.module, "reduceFloatVectorToDoubleScalar");
        Pointer sums = DeviceMemory.zeroed((long) blocks * Double.BYTES);
        Pointer parameters =
                Pointer.to(Kernels.value(PATHS), Pointer.to(Precision.FLOAT.upload(values)), Pointer.to(sums));

        cuLaunchKernel(kernel, blocks, 1, 1, threads, 1, 1, 3 * threads * Double.BYTES, null, parameters, null);

        assertEquals(
                DoubleStream.of(values).sum(),
                DoubleStream.of(Precision.DOUBLE.download(sums, blocks)).sum());
        System.out.println("Sum: right");
    }

    /** A call at the money, without interest, by Monte Carlo with cuRAND's numbers and by Black and Scholes. */
    private static void checkPrice() {
        double volatility = 0.2;
        int steps = 4;
        BrownianMotion motion = new BrownianMotionCudaWithRandomVariableCuda(
                new TimeDiscretizationFromArray(0, steps, 1.0 / steps), 1, PATHS, 1);
        RandomVariable logarithm = motion.getRandomVariableForConstant(-volatility * volatility / 2);
        for (int step = 0; step < steps; step++) {
            logarithm = motion.getBrownianIncrement(step, 0).mult(volatility).add(logarithm);
        }

        double price = logarithm.exp().sub(1).floor(0).getAverage();

        // Five standard errors.
        assertEquals(SpecialFunctions.erf(volatility / Math.sqrt(8)), price, 0.002);
        System.out.println("Price of an option: right");
    }
}
