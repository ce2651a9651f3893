package io.github.jcudacompat.properties;

import static jcuda.runtime.JCuda.cudaFree;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntBinaryOperator;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.ManagedMemory;
import jcuda.compat.MemoryAdvice;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;

/** After any sequence of advice on parts of an allocation, the report is what a set for each part holds. */
class AdvicePropertiesTest {
    private static final int PARTS = 6;

    /** A whole number of pages on any platform. */
    private static final int PART_BYTES = 64 << 10;

    private static final Set<MemoryAdvice> LOCATIONS =
            EnumSet.of(MemoryAdvice.PREFERRED_LOCATION_DEVICE, MemoryAdvice.PREFERRED_LOCATION_HOST);

    record Step(int first, int last, boolean set, Set<MemoryAdvice> advice) {}

    @Property(tries = 200, seed = "4")
    void rangesThatAreEqualOrApart(@ForAll("stepsOnOnePart") List<Step> steps) {
        assertReportEqualsModel(steps);
    }

    /** Some of NVIDIA's drivers report these wrongly, to C too; see {@code docs/memory-advice.md}. */
    @Property(tries = 200, seed = "4")
    @Tag(Conformance.CPU_ONLY)
    void rangesThatOverlap(@ForAll("stepsOnAnyParts") List<Step> steps) {
        assertReportEqualsModel(steps);
    }

    @Provide
    Arbitrary<List<Step>> stepsOnOnePart() {
        return steps((one, other) -> one);
    }

    @Provide
    Arbitrary<List<Step>> stepsOnAnyParts() {
        return steps(Math::max);
    }

    private static void assertReportEqualsModel(List<Step> steps) {
        // This has the runtime keep the context, which is slow to make.
        cudaFree(new Pointer());
        List<EnumSet<MemoryAdvice>> model = Stream.generate(() -> EnumSet.noneOf(MemoryAdvice.class))
                .limit(PARTS)
                .toList();
        try (Device gpu = Device.open(0)) {
            ManagedMemory<byte[]> whole = gpu.allocateManaged(byte[].class, PARTS * PART_BYTES);
            for (Step step : steps) {
                take(step, partsOf(whole, step.first(), step.last()), model.subList(step.first(), step.last() + 1));
                for (int part = 0; part < PARTS; part++) {
                    assertEquals(
                            model.get(part), partsOf(whole, part, part).advice(gpu), "part " + part + " after " + step);
                }
                EnumSet<MemoryAdvice> everywhere = model.get(0).clone();
                model.forEach(everywhere::retainAll);
                assertEquals(everywhere, whole.advice(gpu));
            }
        }
    }

    /** The operator picks the last part from the first and any other. */
    private static Arbitrary<List<Step>> steps(IntBinaryOperator last) {
        Arbitrary<Integer> part = Arbitraries.integers().between(0, PARTS - 1);
        return Combinators.combine(
                        part,
                        part,
                        Arbitraries.of(true, false),
                        Arbitraries.of(MemoryAdvice.class).set().ofMaxSize(3))
                .as((one, other, set, advice) -> new Step(one, last.applyAsInt(one, other), set, advice))
                .list()
                .ofMaxSize(10);
    }

    private static void take(Step step, ManagedMemory<byte[]> memory, List<EnumSet<MemoryAdvice>> model) {
        if (step.set() && step.advice().containsAll(LOCATIONS)) {
            assertThrows(IllegalArgumentException.class, () -> memory.setAdvice(step.advice(), memory.device()));
            return;
        }
        if (!Collections.disjoint(step.advice(), LOCATIONS)) {
            model.forEach(part -> part.removeAll(LOCATIONS));
        }
        if (step.set()) {
            memory.setAdvice(step.advice(), memory.device());
            model.forEach(part -> part.addAll(step.advice()));
            model.forEach(part -> part.remove(MemoryAdvice.NONE));
        } else {
            memory.unsetAdvice(step.advice(), memory.device());
            model.forEach(part -> part.removeAll(step.advice()));
        }
    }

    private static ManagedMemory<byte[]> partsOf(ManagedMemory<byte[]> whole, int first, int last) {
        return whole.slice((long) first * PART_BYTES, (last - first + 1L) * PART_BYTES);
    }
}
