package io.github.jcudacompat.examples.spark;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.examples.spark.OnExecutors.Mishap;
import io.github.jcudacompat.examples.spark.OnExecutors.Victim;
import io.github.jcudacompat.kit.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.spark.ExceptionFailure;
import org.apache.spark.ExecutorLostFailure;
import org.apache.spark.SparkException;
import org.apache.spark.TaskKilled;
import org.apache.spark.api.java.JavaRDD;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The job on executor processes. The tests that end one come last, since the next takes seconds to start. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Timeout(300)
class ClusterTest {
    private static final int LAST = Order.DEFAULT + 1;
    private static final int ITERATIONS = 3;
    private static final int PARTITIONS = 6;

    // No clusters stand out in these, so each iteration changes the result, and so does each lost or repeated task.
    private static final List<double[]> POINTS = randomPoints(3001, 7, 0);
    private static final double[][] START = POINTS.subList(0, 5).toArray(double[][]::new);
    private static final double[][] EXPECTED = PlainKMeans.fit(POINTS, START, ITERATIONS);

    private static LocalCluster cluster;
    private static JavaRDD<double[]> points;
    private static List<Long> freeWhenIdle;

    @TempDir
    private Path folder;

    @BeforeAll
    @Timeout(300)
    static void start(@TempDir Path folder) throws IOException {
        Needs.nvrtc();
        cluster = new LocalCluster(folder);
        points = cluster.spark.parallelize(POINTS, PARTITIONS).cache();
        OnExecutors.freeBytes(cluster.spark);
        // On a GPU, the code of kernels takes memory from their first launch on.
        KMeans.fit(points, START, ITERATIONS);
        freeWhenIdle = OnExecutors.freeBytes(cluster.spark);
    }

    @AfterAll
    static void stop() {
        if (cluster != null) {
            cluster.close();
        }
    }

    @BeforeEach
    void forgetEarlierTasks() throws TimeoutException {
        cluster.takeTaskEnds();
    }

    @Test
    @Order(1)
    void resultIsThePlainOneAndEachExecutorHasCompiledOnce() throws IOException {
        assertCentres(EXPECTED, KMeans.fit(points, START, ITERATIONS), 1e-12);

        assertEquals(
                Collections.nCopies(LocalCluster.EXECUTORS, 1L),
                cluster.executorLogs().stream()
                        .map(log -> log.lines()
                                .filter(line -> line.contains("Compiling the kernel"))
                                .count())
                        .toList());
        assertEquals(freeWhenIdle, OnExecutors.freeBytes(cluster.spark));
    }

    @Test
    @Order(2)
    void failedTaskFreesItsMemoryAndIsRepeated() throws Exception {
        assertCentres(EXPECTED, fitWith(Mishap.THROW).get(), 1e-12);

        assertEquals(1, ended(ExceptionFailure.class).count());
        assertFreed(OnExecutors.awaitVictim(folder));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Order(2)
    void killedTaskFreesItsMemoryAndIsRepeated(boolean interrupt) throws Exception {
        CompletableFuture<double[][]> job = fitWith(Mishap.WAIT_UNTIL_KILLED);
        Victim victim = OnExecutors.awaitVictim(folder);

        cluster.spark.sc().killTaskAttempt(victim.task(), interrupt, "A test");

        assertCentres(EXPECTED, job.get(), 1e-12);
        assertEquals(1, ended(TaskKilled.class).count());
        assertFreed(victim);
    }

    @Test
    @Order(2)
    void cancelledJobFreesItsMemory() throws Exception {
        CompletableFuture<double[][]> job = fitWith(Mishap.WAIT_UNTIL_KILLED);
        Victim victim = OnExecutors.awaitVictim(folder);

        cluster.spark.cancelAllJobs();

        assertTrue(assertThrows(ExecutionException.class, job::get).getMessage().contains("cancelled"));
        assertFreed(victim);
    }

    @Test
    void partitionOfSeveralBatchesAndFarFromZeroAndAnEmptyCluster() {
        List<double[]> far = randomPoints(2500, 1000, 1e8);
        double[][] start = {far.get(0), far.get(1), far.get(2), new double[1000]};

        double[][] centres = KMeans.fit(cluster.spark.parallelize(far, 1), start, 1);

        assertCentres(PlainKMeans.fit(far, start, 1), centres, 1e-5);
    }

    @Test
    void pointThatIsNotANumberFailsTheJobAndNoExecutor() throws TimeoutException {
        JavaRDD<double[]> spoilt = cluster.spark.parallelize(List.of(new double[] {1, Double.NaN}), 1);

        SparkException failure = assertThrows(SparkException.class, () -> KMeans.fit(spoilt, new double[1][2], 1));

        assertTrue(failure.getMessage().contains("must have 2 finite coordinates: [1.0, NaN]"), failure.getMessage());
        assertEquals(0, ended(ExecutorLostFailure.class).count());
    }

    @Test
    void textIsClusteredThoughSomePartitionsAreEmpty() throws IOException {
        Path file = Files.writeString(folder.resolve("points.csv"), "0,0\n100,10\n\n2,1\n102,12\n");

        double[][] centres =
                KMeansJob.cluster(cluster.spark.textFile(file.toUri().toString(), PARTITIONS), 2);

        Arrays.sort(centres, Comparator.comparingDouble(centre -> centre[0]));
        assertCentres(new double[][] {{1, 0.5}, {101, 11}}, centres, 0);
    }

    @Test
    @Order(LAST)
    void killedExecutorChangesNoResult() throws Exception {
        CompletableFuture<double[][]> job = fitWith(Mishap.WAIT_UNTIL_KILLED);
        long process = OnExecutors.awaitVictim(folder).process();

        ProcessHandle.current()
                .children()
                .filter(child -> child.pid() == process)
                .findFirst()
                .orElseThrow()
                .destroyForcibly();

        assertCentres(EXPECTED, job.get(), 1e-12);
        assertTrue(ended(ExecutorLostFailure.class).findAny().isPresent());
    }

    /** Unless the other has started by then, the last executor ends, and the job has to wait for a new one. */
    @Test
    @Order(LAST + 1)
    void faultOfAKernelEndsItsExecutorAndChangesNoResult() throws Exception {
        assertCentres(EXPECTED, fitWith(Mishap.FAULT).get(), 1e-12);

        assertTrue(ended(ExecutorLostFailure.class).findAny().isPresent());
        assertTrue(cluster.executorLogs().stream()
                .flatMap(String::lines)
                .anyMatch(line -> line.matches(".*Ending this executor.*cudaErrorIllegalAddress.*")));
    }

    private CompletableFuture<double[][]> fitWith(Mishap mishap) {
        // The task has further points to read after this one.
        JavaRDD<double[]> troubled = OnExecutors.with(mishap, points, POINTS.get(POINTS.size() - 9), folder);
        return CompletableFuture.supplyAsync(
                () -> KMeans.fit(troubled, START, ITERATIONS), job -> new Thread(job).start());
    }

    private static <T> Stream<T> ended(Class<T> reason) throws TimeoutException {
        return cluster.takeTaskEnds().stream().filter(reason::isInstance).map(reason::cast);
    }

    private static void assertFreed(Victim victim) {
        assertTrue(victim.freeBytes() < Collections.min(freeWhenIdle), "The task held no memory");
        assertEquals(freeWhenIdle, OnExecutors.freeBytes(cluster.spark));
    }

    private static void assertCentres(double[][] expected, double[][] actual, double tolerance) {
        assertEquals(expected.length, actual.length);
        for (int centre = 0; centre < expected.length; centre++) {
            assertArrayEquals(expected[centre], actual[centre], tolerance);
        }
    }

    private static List<double[]> randomPoints(int count, int dimensions, double least) {
        Random random = new Random(count);
        return Stream.generate(
                        () -> random.doubles(dimensions, least, least + 1).toArray())
                .limit(count)
                .toList();
    }
}
