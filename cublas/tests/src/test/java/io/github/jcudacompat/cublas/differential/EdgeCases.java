package io.github.jcudacompat.cublas.differential;

import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_C_64F;
import static jcuda.cudaDataType.CUDA_R_32F;
import static jcuda.cudaDataType.CUDA_R_64F;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The arguments worth trying on a BLAS routine, one odd value at a time. */
final class EdgeCases {
    private static final int NO_SUCH_VALUE = 99;

    private EdgeCases() {}

    /** The values to force in each call. The first call has none. */
    static List<Map<String, Integer>> of(Function function) {
        List<Map<String, Integer>> cases = new ArrayList<>(List.of(Map.of()));
        for (Parameter parameter : function.parameters()) {
            oddValues(parameter).forEach(value -> cases.add(Map.of(parameter.name(), value)));
        }
        return cases;
    }

    /** The same with nothing to do, which shows whether the routine checks its arguments before it notices that. */
    static List<Map<String, Integer>> whenEmpty(Function function) {
        return of(function).stream()
                .filter(forced -> !forced.containsKey("n"))
                .<Map<String, Integer>>map(forced -> {
                    Map<String, Integer> empty = new TreeMap<>(forced);
                    empty.put("n", 0);
                    return empty;
                })
                .toList();
    }

    private static IntStream oddValues(Parameter parameter) {
        if (parameter.kind() == Kind.CHAR) {
            return (parameter.name().startsWith("trans") ? "NTCx" : "x").chars();
        }
        return switch (RandomCall.roleOf(parameter.name())) {
            case "m", "n", "k", "nrhs", "kl", "ku", "batch" -> IntStream.of(-1, 0);
            case "ld" -> IntStream.rangeClosed(0, RandomCall.MAX_SIZE);
            case "inc" -> IntStream.of(-2, 0);
            case "trans", "uplo", "side", "diag", "mode" -> IntStream.of(0, 1, 2, 3, NO_SUCH_VALUE);
            case "type" -> IntStream.of(CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F, NO_SUCH_VALUE);
            case "algo" -> IntStream.of(NO_SUCH_VALUE);
            case "alpha", "beta" -> parameter.kind() == Kind.SCALAR ? IntStream.of(0) : IntStream.empty();
            default -> IntStream.empty();
        };
    }
}
