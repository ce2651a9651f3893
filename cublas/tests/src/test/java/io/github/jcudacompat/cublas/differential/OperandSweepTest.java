package io.github.jcudacompat.cublas.differential;

import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMalloc;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.kit.Legacy;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import jcuda.LogLevel;
import jcuda.Pointer;
import jcuda.jcublas.JCublas;
import jcuda.jcublas.JCublas2;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;

/** On the CPU back end, every routine in the tables works, and refuses each operand that is stale or short. */
@Conformance
@Tag(Conformance.CPU_ONLY)
class OperandSweepTest {
    private static final int MAX_SEEDS = 40;

    @TestFactory
    Stream<DynamicTest> everyRoutine() throws Exception {
        Binding binding = new Binding(getClass().getClassLoader());
        Workspace workspace = new Workspace();
        Pointer freed = new Pointer();
        cudaMalloc(freed, Workspace.REGION_BYTES);
        cudaFree(freed);
        List<Long> wrong = List.of(Legacy.valueOf(freed), Legacy.valueOf(DeviceMemory.zeroed(3)));
        JCublas.setLogLevel(LogLevel.LOG_QUIET);
        JCublas2.setLogLevel(LogLevel.LOG_QUIET);
        return RandomCall.libraries().stream()
                .flatMap(library -> RandomCall.routinesOf(library).stream()
                        .map(function -> dynamicTest(
                                library.legacy().type().simpleName() + "." + function.name(),
                                () -> sweep(
                                        function,
                                        seed -> new RandomCall(library, function, workspace, seed),
                                        binding,
                                        wrong))));
    }

    private static void sweep(Function function, IntFunction<RandomCall> calls, Binding binding, List<Long> wrong)
            throws Exception {
        int seed = 0;
        while (!calls.apply(seed).runOn(binding, true).didWork()) {
            assertTrue(++seed < MAX_SEEDS, "no call succeeded and gave something");
        }
        for (Parameter operand : function.parameters()) {
            for (long address : operand.kind() == Kind.DEVICE ? wrong : List.<Long>of()) {
                RandomCall call = calls.apply(seed).misplacing(operand.name(), address);
                RandomCall.Result result = call.runOn(binding, true);
                assertEquals(CUBLAS_STATUS_INVALID_VALUE, result.status(), operand.name());
                assertEquals(call.image(), result.device(), operand.name());
            }
        }
    }
}
