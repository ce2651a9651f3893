package io.github.jcudacompat.safety;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The library as a guest in a container or an executor. Each case needs a JVM of its own. */
@Conformance
@Timeout(value = 45, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class HostTest {
    @AfterEach
    void stopWhatHangs() {
        ProcessHandle.current().children().forEach(ProcessHandle::destroyForcibly);
    }

    @Test
    void classLoadersEachUseCuda() {
        run("loaders");
    }

    @Test
    void tenThousandThreadsPileUpNoNativeMemory() {
        System.out.print(run("threads"));
    }

    @Test
    void threadsThatMixBothApisDoNotDeadlock() {
        run("mixed");
    }

    @Test
    void idleLibraryKeepsNoThreadsAndNoStagingMemory() {
        run("idle");
    }

    @ParameterizedTest
    @ValueSource(strings = {"current", "old"})
    void discardedClassLoadersKeepNoStagingMemory(String driver) {
        start("discarded", driver).requireSuccess();
    }

    @ParameterizedTest
    @CsvSource({"return, copies", "exit, copies", "return, callbacks", "exit, callbacks"})
    void jvmEndsInTheMiddleOfWork(String how, String work) {
        Finished run = start(how, work);

        assertEquals(how.equals("exit") ? HostProcess.EXIT_STATUS : 0, run.status(), run.out() + run.err());
    }

    @ParameterizedTest
    @CsvSource({"slow, callback handler", "endless, ''"})
    void exitHandlersAreSkippedOnlyForACallbackThatDoesNotEnd(String callback, String printed) {
        assertEquals(
                printed, start("handlers", callback).requireSuccess().strip().replace('\n', ' '));
    }

    @Test
    void exitWaitsForAHostNode() {
        assertEquals("callback\nhandler\n", start("handlers", "node").requireSuccess());
    }

    @Test
    void cleaningUpAfterAResetGivesStatuses() {
        run("reset");
    }

    @ParameterizedTest
    @ValueSource(strings = {"no init", "reset", "shutdown", "stream"})
    void classicBlasRecovers(String mistake) {
        start("classic", mistake).requireSuccess();
    }

    @Test
    void hostFunctionThatAFaultHasStrandedIsReleased() {
        run("fault");
    }

    private static String run(String scenario) {
        return start(scenario, "").requireSuccess();
    }

    /** With fewer helpers, a download would keep to one buffer of the pool. */
    private static Finished start(String scenario, String variant) {
        return Finished.java(
                Map.of("JCUDA_STAGING_THREADS", "4"),
                "-Xms256m",
                "-Xmx256m",
                "-XX:+AlwaysPreTouch",
                HostProcess.class.getName(),
                scenario,
                variant);
    }
}
