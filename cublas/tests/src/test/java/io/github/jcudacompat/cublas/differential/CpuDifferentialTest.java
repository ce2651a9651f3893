package io.github.jcudacompat.cublas.differential;

import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_INVALID_VALUE;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_NOT_SUPPORTED;
import static jcuda.jcublas.cublasStatus.CUBLAS_STATUS_SUCCESS;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares the CPU back end with the GPU: every BLAS routine, on seeded arguments and on each of its edge cases. */
@Conformance
class CpuDifferentialTest {
    /** The calls in which the two are meant to differ. {@code docs/cpu-backend.md} lists them. */
    private enum Intended {
        GEMV_IS_CHECKED_AS_DOCUMENTED("gemv.*\\{.*(trans=(3|99|120)|[mn]=-1|inc[xy]=0)", CUBLAS_STATUS_INVALID_VALUE),
        NEGATIVE_BATCH_IS_INVALID("\\{batch\\w+=-1", CUBLAS_STATUS_INVALID_VALUE),
        EMPTY_WORK_SUCCEEDS("(getrs.*\\{batchSize|(3mEx|BatchedEx).*\\{k)=0", CUBLAS_STATUS_SUCCESS),
        OTHER_TYPES_ARE_NOT_SUPPORTED("\\{.*[Tt]ype=", CUBLAS_STATUS_NOT_SUPPORTED);

        private final Pattern calls;
        private final int statusOnCpu;

        Intended(String calls, int statusOnCpu) {
            this.calls = Pattern.compile(calls);
            this.statusOnCpu = statusOnCpu;
        }

        boolean covers(Transcript.Line onCpu) {
            return onCpu.status() == statusOnCpu && calls.matcher(onCpu.call()).find();
        }
    }

    @Test
    void everyCallAgrees(@TempDir Path folder) {
        CompletableFuture<List<Transcript.Line>> pending =
                CompletableFuture.supplyAsync(() -> transcript("cpu", folder));
        List<Transcript.Line> onGpu = transcript("cuda", folder);
        List<Transcript.Line> onCpu = pending.join();
        List<String> differences = new ArrayList<>();
        int intended = 0;

        assertEquals(onGpu.size(), onCpu.size());
        for (int i = 0; i < onGpu.size(); i++) {
            Transcript.Line line = onCpu.get(i);
            if (line.status() != onGpu.get(i).status()
                    && Stream.of(Intended.values()).anyMatch(rule -> rule.covers(line))) {
                intended++;
            } else if (!line.agreesWith(onGpu.get(i))) {
                differences.add("GPU: " + onGpu.get(i) + ", CPU: " + line);
            }
        }

        System.out.println("Calls compared: " + onGpu.size() + ", of which " + intended + " differ by intent");
        assertEquals(List.of(), differences.stream().limit(10).toList(), differences.size() + " differences");
    }

    private static List<Transcript.Line> transcript(String backend, Path folder) {
        Path file = folder.resolve(backend);
        Finished.java(
                        Map.of(),
                        "-Djcuda.backend=" + backend,
                        "-Dproject.root=" + Project.ROOT,
                        Transcript.class.getName(),
                        file)
                .requireSuccess();
        return assertDoesNotThrow(() -> Files.readAllLines(file)).stream()
                .map(Transcript.Line::parse)
                .toList();
    }
}
