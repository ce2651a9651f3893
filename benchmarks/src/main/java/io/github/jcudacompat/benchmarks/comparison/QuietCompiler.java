package io.github.jcudacompat.benchmarks.comparison;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Holds each iteration back until the JIT compiler is idle. With few cores, that would take half of a short one. */
public final class QuietCompiler implements InternalProfiler {
    @Override
    public String getDescription() {
        return "Waits for the JIT compiler";
    }

    @Override
    public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
        while (Stream.of(Objects.requireNonNull(new File("/proc/self/task").listFiles()))
                .anyMatch(QuietCompiler::isCompiling)) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(10));
        }
    }

    @Override
    public List<ScalarResult> afterIteration(
            BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
        return List.of();
    }

    /** Linux cuts a thread's name short, and puts its state after it. */
    private static boolean isCompiling(File thread) {
        try {
            return Files.readString(thread.toPath().resolve("stat"), StandardCharsets.ISO_8859_1)
                    .contains(" CompilerThre) R");
        } catch (IOException ended) {
            return false;
        }
    }
}
