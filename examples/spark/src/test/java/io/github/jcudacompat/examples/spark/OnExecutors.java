package io.github.jcudacompat.examples.spark;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.compat.Launch;
import org.apache.spark.BarrierTaskContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Function1;
import scala.collection.Iterator;
import scala.reflect.ClassTag;

/** The tests' code that runs on executors, which do not have JUnit. */
final class OnExecutors {
    /** What happens to a task while it holds device memory. */
    enum Mishap {
        THROW,
        WAIT_UNTIL_KILLED,
        FAULT
    }

    /** A task that has met its mishap. */
    record Victim(long process, long task, long freeBytes) {}

    private OnExecutors() {}

    /** Returns the same points. The first task that reads the marked one reports to the folder and meets the mishap. */
    static JavaRDD<double[]> with(Mishap mishap, JavaRDD<double[]> points, double[] marked, Path folder) {
        File reports = folder.toFile();
        return points.map(point -> {
            if (point[0] == marked[0] && new File(reports, "claimed").createNewFile()) {
                report(reports.toPath());
                meet(mishap);
            }
            return point;
        });
    }

    static Victim awaitVictim(Path folder) throws IOException, InterruptedException {
        while (!Files.exists(folder.resolve("victim"))) {
            Thread.sleep(10);
        }
        long[] numbers = Files.readAllLines(folder.resolve("victim")).stream()
                .mapToLong(Long::parseLong)
                .toArray();
        return new Victim(numbers[0], numbers[1], numbers[2]);
    }

    /** Returns the free memory that each slot sees, once all executors are up and no other task is running. */
    static List<Long> freeBytes(JavaSparkContext spark) {
        Function1<Iterator<Integer>, Iterator<Long>> measure =
                (Function1<Iterator<Integer>, Iterator<Long>> & Serializable) none -> {
                    ExecutorGpu.run((shared, gpu) -> gpu.ordinal());
                    BarrierTaskContext.get().barrier();
                    return Iterator.single(freeBytes());
                };
        return spark.parallelize(Collections.nCopies(LocalCluster.SLOTS, 0), LocalCluster.SLOTS)
                .rdd()
                .barrier()
                .mapPartitions(measure, false, ClassTag.apply(Long.class))
                .toJavaRDD()
                .collect();
    }

    private static long freeBytes() {
        return ExecutorGpu.run((shared, gpu) -> gpu.freeBytes());
    }

    private static void report(Path folder) throws IOException {
        String report = ProcessHandle.current().pid() + "\n" + TaskContext.get().taskAttemptId() + "\n" + freeBytes();
        Files.move(
                Files.writeString(folder.resolve("partial"), report),
                folder.resolve("victim"),
                StandardCopyOption.ATOMIC_MOVE);
    }

    private static void meet(Mishap mishap) {
        switch (mishap) {
            case THROW -> throw new IllegalStateException("A mishap");
            case WAIT_UNTIL_KILLED -> {
                // This leaves the thread's interrupt standing, for the code that frees the memory.
                while (!TaskContext.get().isInterrupted()) {
                    LockSupport.parkNanos(10_000_000);
                }
            }
            case FAULT ->
                ExecutorGpu.run((shared, gpu) -> {
                    shared.kernel("__global__ void stray(int *p) { *p = 1; }", "stray")
                            .launch(Launch.of(1, 1), new Pointer());
                    return true;
                });
        }
    }
}
