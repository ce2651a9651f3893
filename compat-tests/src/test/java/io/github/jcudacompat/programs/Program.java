package io.github.jcudacompat.programs;

import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.runtime.JCuda.cudaDeviceSynchronize;
import static jcuda.runtime.JCuda.cudaGetLastError;
import static jcuda.runtime.cudaError.cudaSuccess;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import jcuda.driver.CUcontext;

/** The program of one seed. It starts and ends in the primary context, and leaves nothing behind. */
final class Program {
    final Choices choose;
    final Set<Feature> features;
    final Transcript transcript;
    final EndedObjects spares;
    final PrimaryContext primary;
    /** What {@code cudaGetLastError} must give. */
    int lastError;

    private final List<Step> steps;
    private Scope scope;
    private int names;

    Program(long seed, Side side, PrimaryContext primary, Consumer<String> lines) {
        this.choose = new Choices(seed);
        this.features = side.drawFeatures(choose);
        this.transcript = new Transcript(lines);
        this.spares = new EndedObjects(choose, features.contains(Feature.OLD_OBJECTS));
        this.primary = primary;
        this.steps = Step.weighted(features);
    }

    /** Returns whether the process is fit to run another program. */
    boolean run() {
        transcript.note("features " + features);
        try {
            runToTheEnd();
            return true;
        } catch (RuntimeException | LinkageError e) {
            transcript.stop(e);
            return cleanUp();
        }
    }

    void runSteps(Scope current) {
        for (int left = choose.between(8, 32); left > 0; left--) {
            choose.of(steps).run(current);
        }
    }

    Counts counts() {
        return spares.counts(transcript.calls());
    }

    String nextName() {
        return "#" + ++names;
    }

    private void runToTheEnd() {
        enterPrimaryContext();
        runSteps(scope);
        if (features.contains(Feature.CONTEXTS)) {
            if (choose.percent(70)) {
                transcript.step("CREATE_CONTEXT");
                Contexts.createAndDestroy(scope);
            } else {
                transcript.step("RESET_PRIMARY_CONTEXT");
                Contexts.reset(scope);
                enterPrimaryContext();
            }
            runSteps(scope);
        }
        transcript.step("RELEASE_ALL");
        scope.releaseAll(resource -> true);
        Failures.fetchLastError(scope);
    }

    private void enterPrimaryContext() {
        CUcontext context = spares.take(CUcontext.class);
        transcript.ok(cuCtxGetCurrent(context));
        scope = new Scope(this, context, true);
    }

    /** After a deviation nothing is certain, so this frees what it can. With contexts it does not try. */
    private boolean cleanUp() {
        if (scope == null || features.contains(Feature.CONTEXTS) || cudaDeviceSynchronize() != cudaSuccess) {
            return false;
        }
        scope.ordering.finished();
        try {
            scope.releaseAll(resource -> true);
        } catch (RuntimeException e) {
            return false;
        }
        cudaGetLastError();
        return cudaDeviceSynchronize() == cudaSuccess;
    }
}
