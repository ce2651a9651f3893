package io.github.jcudacompat.conformance;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.conformance.KernelProcess.Result;
import io.github.jcudacompat.kit.Backends;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What kernels print, and the statuses of those that fail. */
@Conformance
class KernelFaultConformanceTest {
    static final String FILE = "faults.cu";

    private static final Map<String, String> STATUSES = Map.ofEntries(
            Map.entry("formats", "CUDA_SUCCESS"),
            Map.entry("everyThreadPrints", "CUDA_SUCCESS"),
            Map.entry("failedAssertion", "CUDA_ERROR_ASSERT"),
            Map.entry("trapped", "CUDA_ERROR_LAUNCH_FAILED"),
            Map.entry("nullPointer", "CUDA_ERROR_ILLEGAL_ADDRESS"),
            Map.entry("farBeyondGlobal", "CUDA_ERROR_ILLEGAL_ADDRESS"),
            Map.entry("farBeyondShared", "CUDA_ERROR_ILLEGAL_ADDRESS"),
            Map.entry("misalignedGlobal", "CUDA_ERROR_MISALIGNED_ADDRESS"),
            Map.entry("misalignedVector", "CUDA_ERROR_MISALIGNED_ADDRESS"),
            Map.entry("misalignedShared", "CUDA_ERROR_MISALIGNED_ADDRESS"),
            Map.entry("endlessRecursion", "CUDA_ERROR_ILLEGAL_ADDRESS"));

    private static final Map<String, Result> RESULTS = new ConcurrentHashMap<>();

    @BeforeAll
    static void runKernels(@TempDir Path folder) throws IOException {
        List<String> options = List.of(Build.share(folder, FILE));
        List<String> jobs = Stream.of(Build.values())
                .flatMap(build -> STATUSES.keySet().stream().map(kernel -> KernelProcess.job(build, FILE, kernel)))
                .toList();
        if (Backends.isGpu()) {
            // There a fault ruins the whole process.
            jobs.parallelStream().forEach(job -> RESULTS.putAll(KernelProcess.run(options, List.of(job))));
        } else {
            RESULTS.putAll(KernelProcess.run(options, jobs));
        }
    }

    @ParameterizedTest
    @EnumSource(Build.class)
    void faultsGiveTheirStatusToEveryLaterCall(Build build) {
        Map<String, String> expected = new TreeMap<>();
        Map<String, String> actual = new TreeMap<>();
        STATUSES.forEach((kernel, status) -> {
            expected.put(kernel, status + ", then " + status);
            actual.put(
                    kernel,
                    result(build, kernel).status() + ", then "
                            + result(build, kernel).later());
        });
        if (build == Build.DEBUG) {
            // With -G an H100 has a second way to report a stack that overflows.
            actual.computeIfPresent(
                    "endlessRecursion", (key, text) -> text.replace("LAUNCH_FAILED", "ILLEGAL_ADDRESS"));
        }
        assertEquals(expected, actual);
    }

    @ParameterizedTest
    @EnumSource(Build.class)
    void printfFormatsAsCDoes(Build build) {
        assertEquals("""
                plain, 100%
                -1 2 4294967295 ff FF 10|   42|42   |-0042|+42| 42|007
                -1099511627776 18446744073709551615 8000000000000000 -5 4464 65535|0xff 010 0||
                ok|  x|text global|   right|left    |sho
                0x1234abcd00 (nil)
                1.500000 0 2 2.67 0.10000000000000000555|     3.142|2.0       |+0002.50|3.
                1.234568e+04 1.20E-04 2e+01 1.000000e-310|10000000000000000000000.000000 -0.000000
                100000 1e+06 0.0001 1.234e-05 0.5 1E-10 1e+03 1.00000 0
                0x1p+0 -0X1.999999999999AP-4 0x1.cp+0 0x0p+0
                inf -inf NAN|  inf|
                no break, 1 more
                returned 0 2
                """, result(build, "formats").out());
    }

    @ParameterizedTest
    @EnumSource(Build.class)
    void linesOfDifferentThreadsStayWhole(Build build) {
        assertEquals(
                IntStream.range(0, 128)
                        .mapToObj(i -> "block " + i / 64 + " thread " + i % 64)
                        .sorted()
                        .toList(),
                result(build, "everyThreadPrints").out().lines().sorted().toList());
    }

    @ParameterizedTest
    @EnumSource(Build.class)
    void aFailedAssertionSaysWhereAndWhat(Build build) {
        String expected = build.pathOf(FILE) + ":"
                + Build.markedLines(FILE, "failedAssertion").get(0)
                + ": void failedAssertion(int *): block: [1,0,0], thread: [37,0,0]"
                + " Assertion `data[0] < limit` failed.";
        String err = result(build, "failedAssertion").err();
        assertTrue(err.lines().anyMatch(expected::equals), err);
    }

    private static Result result(Build build, String kernel) {
        return RESULTS.get(KernelProcess.job(build, FILE, kernel));
    }
}
