package io.github.jcudacompat.examples.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskEndReason;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;

/** Two executor processes on the loopback interface, each with two tasks that share its GPU. */
final class LocalCluster implements AutoCloseable {
    static final int EXECUTORS = 2;
    static final int SLOTS = 2 * EXECUTORS;

    private static final boolean ON_THE_CPU = "cpu".equals(System.getProperty("jcuda.backend"));

    final JavaSparkContext spark;

    private final List<TaskEndReason> taskEnds = new CopyOnWriteArrayList<>();

    LocalCluster(Path folder) throws IOException {
        SparkConf conf = new SparkConf()
                .setMaster("local-cluster[" + EXECUTORS + ",2,1024]")
                .setAppName("k-means")
                .setJars(jars())
                .set("spark.worker.resource.gpu.amount", "1")
                .set(
                        "spark.worker.resource.gpu.discoveryScript",
                        discoveryScript(folder, "echo 0").toString())
                .set("spark.executor.resource.gpu.amount", "1")
                .set("spark.task.resource.gpu.amount", "0.5")
                .setExecutorEnv("JCUDA_BACKEND", System.getProperty("jcuda.backend"))
                .setExecutorEnv("OPENBLAS_NUM_THREADS", "1")
                .set(
                        "spark.executor.extraJavaOptions",
                        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.io.tmpdir=" + folder)
                .set("spark.local.dir", folder.toString())
                .set("spark.ui.enabled", "false")
                .set("spark.master.rest.enabled", "false")
                .set("spark.locality.wait", "0")
                .set("spark.scheduler.barrier.maxConcurrentTasksCheck.interval", "1s")
                .set("spark.scheduler.barrier.maxConcurrentTasksCheck.maxFailures", "300");
        spark = new JavaSparkContext(conf);
        spark.sc().addSparkListener(new SparkListener() {
            @Override
            public void onTaskEnd(SparkListenerTaskEnd end) {
                taskEnds.add(end.reason());
            }
        });
    }

    /** Returns a script that runs the example's own, where nvidia-smi is this command. */
    static Path discoveryScript(Path folder, String nvidiaSmi) throws IOException {
        script(folder.resolve("nvidia-smi"), nvidiaSmi);
        return script(
                folder.resolve("discover"),
                "PATH='%s':$PATH exec '%s'"
                        .formatted(folder, Path.of("find-gpus").toAbsolutePath()));
    }

    /** Returns why tasks have ended since the last call. */
    List<TaskEndReason> takeTaskEnds() throws TimeoutException {
        spark.sc().listenerBus().waitUntilEmpty();
        List<TaskEndReason> taken = List.copyOf(taskEnds);
        taskEnds.clear();
        return taken;
    }

    /** Returns the log of each executor, also of those that have ended. */
    List<String> executorLogs() throws IOException {
        List<String> logs = new ArrayList<>();
        try (Stream<Path> executors = Files.list(
                Path.of(System.getenv("SPARK_HOME"), "work", spark.sc().applicationId()))) {
            for (Path executor : executors.toList()) {
                Path log = executor.resolve("stderr");
                // One that is just starting has none yet.
                logs.add(Files.exists(log) ? Files.readString(log) : "");
            }
        }
        return logs;
    }

    @Override
    public void close() {
        spark.close();
    }

    private static String[] jars() throws IOException {
        List<String> jars = new ArrayList<>(List.of("target/k-means.jar", System.getProperty("tests.jar")));
        if (ON_THE_CPU) {
            try (Stream<Path> files = Files.list(Path.of("target/cpu"))) {
                files.forEach(file -> jars.add(file.toString()));
            }
        }
        return jars.toArray(String[]::new);
    }

    private static Path script(Path file, String command) throws IOException {
        Files.writeString(file, "#!/bin/sh\n" + command + "\n").toFile().setExecutable(true);
        return file;
    }
}
