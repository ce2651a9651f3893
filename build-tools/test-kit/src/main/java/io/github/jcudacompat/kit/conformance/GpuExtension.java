package io.github.jcudacompat.kit.conformance;

import static jcuda.runtime.JCuda.cudaGetDeviceCount;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.cudaError.cudaSuccess;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import jcuda.runtime.cudaError;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ConditionEvaluationResult;
import org.junit.jupiter.api.extension.ExecutionCondition;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Skips a conformance test where there is no GPU, and gives it exceptions and a clean error state where there is. */
final class GpuExtension implements ExecutionCondition, BeforeEachCallback, AfterEachCallback {
    private static final Optional<String> OBSTACLE = findObstacle();

    @Override
    public ConditionEvaluationResult evaluateExecutionCondition(ExtensionContext context) {
        if (OBSTACLE.isEmpty()) {
            return ConditionEvaluationResult.enabled("there is a GPU");
        }
        String reason = "needs a GPU: " + OBSTACLE.get();
        if (Boolean.getBoolean("jcuda.test.strict")) {
            throw new AssertionError(reason);
        }
        System.out.println("Skipping " + context.getDisplayName() + ", which " + reason);
        return ConditionEvaluationResult.disabled(reason);
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        if (Boolean.getBoolean("jcuda.test.count")) {
            context.getRoot().getStore(ExtensionContext.Namespace.GLOBAL).getOrComputeIfAbsent(FunctionCount.class);
        }
        EntryClasses.setExceptionsEnabled(true);
    }

    @Override
    public void afterEach(ExtensionContext context) {
        EntryClasses.setExceptionsEnabled(false);
        DeviceMemory.freeAll();
        assertEquals("cudaSuccess", cudaError.stringFor(cudaGetLastError()), "the error that the test left behind");
    }

    private static Optional<String> findObstacle() {
        try {
            int status = cudaGetDeviceCount(new int[1]);
            return status == cudaSuccess ? Optional.empty() : Optional.of("CUDA says " + cudaError.stringFor(status));
        } catch (UnsatisfiedLinkError e) {
            return e.getMessage().lines().findFirst();
        }
    }
}
