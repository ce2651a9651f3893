package io.github.jcudacompat.programs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Correct programs give the statuses and bytes of the model, which upstream gives on a GPU. */
class ModelTest {
    @TempDir
    Path folder;

    @Test
    void onTheCpuBackEnd() throws Exception {
        Map<Long, Outcome> outcomes = runAgainstTheModel(Side.CPU_BACK_END, Seeds.of(0, 200));

        assertTrue(stepsIn(outcomes).containsAll(List.of("COPY_ARRAY", "MULTIPLY", "RESET_PRIMARY_CONTEXT")));
    }

    @Test
    void withValuesThatComeBack() throws Exception {
        Map<Long, Outcome> outcomes = runAgainstTheModel(Side.SIMULATION, Seeds.of(200, 400));

        Set<String> steps = stepsIn(outcomes);
        assertEquals(
                List.of(Step.COPY_COMPRESSED),
                Stream.of(Step.values())
                        .filter(step -> !steps.contains(step.name()))
                        .toList(),
                "the steps that no program took");
        assertTrue(steps.containsAll(List.of("USE_GRAPH_OF_DESTROYED_CONTEXT", "RESET_PRIMARY_CONTEXT")));
        Counts counts = Outcome.total(outcomes.values());
        assertTrue(counts.addresses() > 50 && counts.handles() > 50 && counts.revivals() > 50, counts.toString());
    }

    private Map<Long, Outcome> runAgainstTheModel(Side side, Seeds seeds) throws Exception {
        Map<Long, Outcome> outcomes = WithoutGpu.run(side, seeds, folder);
        Findings findings = new Findings();
        findings.compareWithModel(side, seeds, outcomes);
        assertTrue(findings.isEmpty(), findings::toString);
        return outcomes;
    }

    private static Set<String> stepsIn(Map<Long, Outcome> outcomes) {
        return outcomes.values().stream()
                .flatMap(outcome -> outcome.lines().stream())
                .filter(line -> line.startsWith(Transcript.STEP))
                .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                .collect(Collectors.toSet());
    }
}
