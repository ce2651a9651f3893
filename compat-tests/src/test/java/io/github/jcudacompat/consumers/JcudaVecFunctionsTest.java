package io.github.jcudacompat.consumers;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.consumers.JcudaVecFunctions.Accuracy;
import io.github.jcudacompat.consumers.JcudaVecFunctions.Reference;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.vec.VecDouble;
import jcuda.vec.VecFloat;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every kernel of jcuda-vec 0.0.2, which between them hold most of NVIDIA's maths library as it was in 2017. */
@Conformance
class JcudaVecFunctionsTest extends InPrimaryContext {
    private static final int N = 300;
    private static final double SCALAR = 2.5;

    /** The large ones take the trigonometric functions' slow path, which has a table and local memory. */
    private static final double[] EDGES = {
        0, -0.0, SCALAR, -3, 1e-40, 1e10, -1e30, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN
    };

    @ParameterizedTest
    @EnumSource
    void everyFunctionAgreesWithJava(Precision precision) throws ReflectiveOperationException {
        Class<?> library = precision == Precision.FLOAT ? VecFloat.class : VecDouble.class;
        Map<String, Reference> references = JcudaVecFunctions.of(precision == Precision.FLOAT);
        Map<String, Method> functions = Stream.of(library.getMethods())
                .filter(method -> method.getDeclaringClass() == library && method.getParameterCount() > 0)
                .collect(Collectors.toMap(Method::getName, method -> method));
        assertEquals(references.keySet(), functions.keySet());

        library.getMethod("init").invoke(null);
        try {
            assertAll(functions.values().stream()
                    .map(function -> () -> check(precision, function, references.get(function.getName()))));
        } finally {
            library.getMethod("shutdown").invoke(null);
        }
    }

    private static void check(Precision precision, Method function, Reference reference)
            throws ReflectiveOperationException {
        double[][] operands = operands(precision, reference);
        Pointer result = DeviceMemory.zeroed((long) N * precision.bytes);
        List<Object> arguments = new ArrayList<>(List.of((long) N, result));
        for (int i = 2; i < function.getParameterCount(); i++) {
            if (function.getParameterTypes()[i] == Pointer.class) {
                arguments.add(precision.upload(operands[i - 2]));
            } else {
                Arrays.fill(operands[i - 2], SCALAR);
                arguments.add((float) SCALAR);
            }
        }

        function.invoke(null, arguments.toArray());

        double[] results = precision.download(result, N);
        for (int i = 0; i < N; i++) {
            double x = operands[0][i];
            double y = operands[1][i];
            double expected = precision.round(reference.function().applyAsDouble(x, y));
            double tolerance = Double.isFinite(expected) ? tolerance(precision, reference.accuracy(), expected) : 0;
            assertEquals(expected, results[i], tolerance, () -> function.getName() + " of " + x + ", " + y);
        }
    }

    private static double[][] operands(Precision precision, Reference reference) {
        Random random = new Random(1);
        double[][] operands = new double[2][N];
        int pairsOfEdges = reference.accuracy() == Accuracy.ROUGH ? 0 : EDGES.length * EDGES.length;
        for (int i = 0; i < N; i++) {
            boolean edge = i < pairsOfEdges;
            double x = edge ? EDGES[i / EDGES.length] : random.nextDouble(reference.from(), reference.to());
            double y = edge ? EDGES[i % EDGES.length] : random.nextDouble(reference.from(), reference.to());
            operands[0][i] = precision.round(x);
            operands[1][i] = precision.round(y);
        }
        return operands;
    }

    private static double tolerance(Precision precision, Accuracy accuracy, double expected) {
        return switch (accuracy) {
            case EXACT -> 0;
            case FEW_ULPS -> 8 * precision.ulp(expected);
            case ROUGH -> (precision == Precision.FLOAT ? 3e-6 : 5e-12) * Math.max(1, Math.abs(expected));
        };
    }
}
