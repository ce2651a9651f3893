package io.github.jcudacompat.programs;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** What a program can do next, with its weight and the features that it needs. A step makes what it lacks. */
enum Step {
    ALLOCATE(4, DeviceAllocations::any),
    RELEASE(12, scope -> scope.find(Resource.class, resource -> true).ifPresent(scope::release)),
    CHECK(2, scope -> scope.find(Memory.class, memory -> true).ifPresent(Memory::check)),
    OVERWRITE(2, scope -> HostMemory.any(scope).overwrite()),
    COPY(16, Copy::step),
    FILL(4, Fill::step),
    INSPECT_MEMORY(2, scope -> DeviceMemory.any(scope).inspect()),
    INSPECT_STREAM(1, scope -> WorkStream.created(scope).inspect()),
    INSPECT_CONTEXT(1, Contexts::inspect),
    TIME(1, Event::time),
    ADVISE(3, scope -> DeviceMemory.managed(scope).adviseAndPrefetch(), Feature.MANAGED_MEMORY),
    COPY_BOX(14, BoxCopy::step, Feature.BOXES),
    FILL_BOX(3, scope -> PitchedMemory.any(scope).fill(), Feature.BOXES),
    COPY_ARRAY(10, BoxCopy::step, Feature.CUDA_ARRAYS),
    COPY_COMPRESSED(6, CudaArray::copyCompressed, Feature.COMPRESSED_ARRAYS),
    PASS_TABLE(6, scope -> AddressTable.any(scope).step(), Feature.TABLES),
    REVIVE_THROUGH_TABLE(3, ReusedValues::throughTable, Feature.TABLES, Feature.OLD_OBJECTS),
    REVIVE_BY_REFLECTION(5, ReusedValues::byReflection, Feature.REFILLS),
    CALL_BACK(5, HostCall::step, Feature.CALLBACKS),
    LAUNCH(14, Launch::step, Feature.KERNELS),
    EXTEND_GRAPH(5, Graph::extend, Feature.GRAPHS),
    CAPTURE(4, Graph::capture, Feature.GRAPHS),
    CLONE_GRAPH(3, scope -> Graph.any(scope).makeClone(), Feature.GRAPHS),
    VISIT_NODE(5, scope -> Graph.any(scope).visitNode(), Feature.GRAPHS),
    LAUNCH_GRAPH(12, scope -> Executable.any(scope).launch(), Feature.GRAPHS),
    UPDATE_EXECUTABLE(6, scope -> Executable.any(scope).update(), Feature.GRAPHS),
    MULTIPLY(12, scope -> Blas.any(scope).step(), Feature.BLAS),
    MULTIPLY_CLASSIC(3, Blas::classicStep, Feature.BLAS),
    FAIL(6, Failures::step, Feature.FAILURES),
    PEEK_AT_LAST_ERROR(2, Failures::peekAtLastError, Feature.FAILURES),
    FETCH_LAST_ERROR(2, Failures::fetchLastError, Feature.FAILURES);

    private final int weight;
    private final Consumer<Scope> action;
    private final List<Feature> needs;

    Step(int weight, Consumer<Scope> action, Feature... needs) {
        this.weight = weight;
        this.action = action;
        this.needs = List.of(needs);
    }

    /** The steps that the features allow, each as often as its weight says. */
    static List<Step> weighted(Set<Feature> features) {
        return Stream.of(values())
                .filter(step -> features.containsAll(step.needs))
                .flatMap(step -> Collections.nCopies(step.weight, step).stream())
                .toList();
    }

    void run(Scope scope) {
        scope.transcript.step(this);
        action.accept(scope);
    }
}
