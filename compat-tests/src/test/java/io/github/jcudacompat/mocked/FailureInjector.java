package io.github.jcudacompat.mocked;

import static org.mockito.Mockito.mock;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.mockito.Mockito;
import org.mockito.stubbing.Answer;

/** Stands between mocks and their answers, and fails one call. */
final class FailureInjector {
    static final int STATUS = 999;

    /** A call: the function, and how many calls of it came before. */
    record Step(String function, int earlier) {}

    /** The calls since it was last armed. */
    final List<Step> steps = new ArrayList<>();

    private final Map<String, Integer> counts = new HashMap<>();
    private Step doomed;
    private boolean throwing;

    /** Starts counting anew. It fails that step, if any, with a status or else with an error. */
    void arm(Step step, boolean withError) {
        steps.clear();
        counts.clear();
        doomed = step;
        throwing = withError;
    }

    boolean hasFailed() {
        return steps.contains(doomed);
    }

    <T> T mockOf(Class<T> api, Answer<?> answer) {
        return mock(api, Mockito.withSettings().stubOnly().defaultAnswer(call -> {
            if (call.getMethod().getReturnType() != int.class) {
                return 0L;
            }
            String function = call.getMethod().getName();
            Step step = new Step(function, counts.merge(function, 1, Integer::sum) - 1);
            steps.add(step);
            if (step.equals(doomed) && throwing) {
                throw new OutOfMemoryError("injected");
            }
            return step.equals(doomed) ? STATUS : answer.answer(call);
        }));
    }
}
