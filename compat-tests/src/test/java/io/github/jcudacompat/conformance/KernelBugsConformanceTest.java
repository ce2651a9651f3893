package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.conformance.KernelProcess.job;
import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.conformance.KernelProcess.Result;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;

/** With {@code jcuda.debug} the CPU back end points at the lines of a kernel's bugs, and at nothing else. */
@Conformance
@Tag(Conformance.CPU_ONLY)
class KernelBugsConformanceTest {
    private static final String BUGS = "bugs.cu";
    private static final String FAULTS = KernelFaultConformanceTest.FILE;

    private static final String SHARED_RACE = "Race in shared memory";
    private static final String GLOBAL_RACE = "Race in global memory";
    private static final String UNWRITTEN = "Read of memory never written";
    private static final String DIVERGENT = "Divergent barrier";
    private static final String ANY_KIND = String.join("|", SHARED_RACE, GLOBAL_RACE, UNWRITTEN, DIVERGENT);

    private static final Map<String, List<String>> BUGGY = Map.of(
            SHARED_RACE,
            List.of(
                    "readAfterWrite",
                    "writeAfterRead",
                    "writeAfterWrite",
                    "byteOfAWord",
                    "withinAWarp",
                    "warpBarrierBetweenWarps",
                    "barrierMissingFromALoop"),
            GLOBAL_RACE,
            List.of("betweenBlocks", "blockIndexForgotten", "plainCounter", "fenceMissing"),
            UNWRITTEN,
            List.of("unwrittenGlobal", "unwrittenShared"),
            DIVERGENT,
            List.of("barrierForSome", "barrierOnBothSides"));

    /** The status of each kernel, and what its explanation says of the memory. */
    private static final List<Fault> FAULTY = List.of(
            new Fault("justBeyondGlobal", "CUDA_ERROR_ILLEGAL_ADDRESS", "1,?024 bytes"),
            new Fault("justBeforeGlobal", "CUDA_ERROR_ILLEGAL_ADDRESS", "1,?024 bytes"),
            new Fault("justBeyondShared", "CUDA_ERROR_ILLEGAL_ADDRESS", "shared"),
            new Fault("nullPointer", "CUDA_ERROR_ILLEGAL_ADDRESS", "0x0\\b"),
            new Fault("misalignedGlobal", "CUDA_ERROR_MISALIGNED_ADDRESS", "1,?024 bytes"),
            new Fault("misalignedShared", "CUDA_ERROR_MISALIGNED_ADDRESS", "shared"),
            new Fault("trapped", "CUDA_ERROR_LAUNCH_FAILED", "trap"));

    private static final List<String> CORRECT = List.of(
            KernelLanguageConformanceTest.class.getName(),
            KernelCooperationConformanceTest.class.getName(),
            KernelMathsConformanceTest.class.getName());

    private static final String STRICT_BUG = job(Build.OPTIMISED, BUGS, "plainCounter");

    private static final Map<String, Result> CHECKED = new HashMap<>();
    private static final Map<String, Result> STRICT = new HashMap<>();

    record Fault(String kernel, String status, String memory) {}

    @BeforeAll
    static void runKernels(@TempDir Path folder) throws IOException {
        String ptx = Build.share(
                folder,
                BUGS,
                FAULTS,
                LargeKernel.FILE,
                KernelLanguageConformanceTest.FILE,
                KernelCooperationConformanceTest.FILE,
                KernelCooperationConformanceTest.LOCKSTEP,
                KernelMathsConformanceTest.FILE);
        List<String> jobs = new ArrayList<>(CORRECT);
        for (Build build : Build.values()) {
            BUGGY.values().stream().flatMap(List::stream).forEach(kernel -> jobs.add(job(build, BUGS, kernel)));
            FAULTY.forEach(fault -> jobs.add(job(build, FAULTS, fault.kernel())));
        }
        CompletableFuture<Map<String, Result>> strict = CompletableFuture.supplyAsync(() -> KernelProcess.run(
                List.of(ptx, "-Djcuda.debug=true", "-Djcuda.cpu.strict=true"),
                List.of(STRICT_BUG, job(Build.OPTIMISED, FAULTS, "formats"))));
        CHECKED.putAll(KernelProcess.run(List.of(ptx, "-Djcuda.debug=true"), jobs));
        STRICT.putAll(strict.join());
    }

    static Stream<Arguments> bugs() {
        return Stream.of(Build.values())
                .flatMap(build -> BUGGY.keySet().stream()
                        .sorted()
                        .flatMap(kind -> BUGGY.get(kind).stream().map(kernel -> Arguments.of(build, kernel, kind))));
    }

    @ParameterizedTest
    @MethodSource("bugs")
    void aBugIsReportedOnceWithItsLines(Build build, String kernel, String kind) {
        Result result = CHECKED.get(job(build, BUGS, kernel));
        List<String> findings = findings(result);

        assertEquals("CUDA_SUCCESS", result.status(), result.err());
        assertEquals(1, findings.size(), result.err());
        String finding = findings.get(0);
        assertTrue(finding.startsWith(kind) && finding.contains(kernel), finding);
        assertEquals(Set.copyOf(Build.markedLines(BUGS, kernel)), lines(finding, BUGS), finding);
    }

    @ParameterizedTest
    @FieldSource("CORRECT")
    void correctKernelsPassWithoutAFinding(String testClass) {
        Result result = CHECKED.get(testClass);
        assertTrue(result.err().contains("Repeating"), "No test ran");
        assertEquals(List.of(), findings(result));
        assertEquals("CUDA_SUCCESS", result.status(), result.err());
    }

    @ParameterizedTest
    @FieldSource("FAULTY")
    void aFaultNamesItsKernelThreadMemoryAndLine(Fault fault) {
        for (Build build : Build.values()) {
            Result result = CHECKED.get(job(build, FAULTS, fault.kernel()));
            String text = build + ": " + result.err();
            assertEquals(fault.status(), result.status(), text);
            assertEquals(Set.copyOf(Build.markedLines(FAULTS, fault.kernel())), lines(text, FAULTS), text);
            assertAll(Stream.of(fault.kernel(), "block \\W?1\\b", "thread \\W?37\\b", fault.memory())
                    .map(part ->
                            () -> assertTrue(Pattern.compile(part).matcher(text).find(), part + " in " + text)));
        }
    }

    @Test
    void aFindingFailsTheLaunchWhenStrict() {
        assertNotEquals("CUDA_SUCCESS", STRICT.get(STRICT_BUG).status());
        assertTrue(
                STRICT.get(STRICT_BUG).err().contains(GLOBAL_RACE),
                STRICT.get(STRICT_BUG).err());
        assertEquals(
                "CUDA_SUCCESS",
                STRICT.get(job(Build.OPTIMISED, FAULTS, "formats")).status());
    }

    private static List<String> findings(Result result) {
        return Stream.of(result.err().split("(?=" + ANY_KIND + ")"))
                .filter(Pattern.compile(ANY_KIND).asPredicate())
                .toList();
    }

    private static Set<Integer> lines(String text, String file) {
        return Pattern.compile(Pattern.quote(file) + ":(\\d+)")
                .matcher(text)
                .results()
                .map(match -> Integer.valueOf(match.group(1)))
                .collect(Collectors.toSet());
    }
}
