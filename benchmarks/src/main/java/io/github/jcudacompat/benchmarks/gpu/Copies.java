package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.Contender;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/**
 * A copy between a {@code float[]} and the device. The host's speed drifts from second to second, so the contenders
 * take turns, with one iteration each.
 */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 1, time = 8, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(time = 4, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class Copies {
    /** For this long, a contender's copies still find the caches as the one before has left them. */
    private static final long SETTLING_NANOS = TimeUnit.MILLISECONDS.toNanos(1);

    /** The names of one {@link Api} or more, with spaces between them. */
    @Param("LEGACY")
    public String api;

    @Param
    public Transfer transfer;

    @Param("16777216")
    public int bytes;

    private final int seed = ThreadLocalRandom.current().nextInt();
    private List<Contender> contenders;
    private Contender contender;
    private int turns;

    @Setup(Level.Trial)
    public void prepare() {
        contenders = Stream.of(api.split(" "))
                .map(name -> Api.valueOf(name).open(1, bytes / Float.BYTES))
                .toList();
        for (Contender each : contenders) {
            Numbers.fill(each.host(0), seed);
            if (transfer == Transfer.DOWNLOAD) {
                each.uploadAndWait(0);
                Numbers.clear(each.host(0));
            }
        }
    }

    @Setup(Level.Iteration)
    public void takeTurn(BenchmarkParams benchmark, IterationParams iteration) throws InterruptedException {
        contender = contenders.get(turns++ % contenders.size());
        for (long start = System.nanoTime(); System.nanoTime() - start < SETTLING_NANOS; ) {
            inARow();
        }
        if (benchmark.getMode() == Mode.SingleShotTime && iteration.getType() == IterationType.MEASUREMENT) {
            TimeUnit.SECONDS.sleep(1);
        }
    }

    @Benchmark
    public void inARow() {
        switch (transfer) {
            case UPLOAD -> contender.uploadAndWait(0);
            case UPLOAD_BACK_TO_BACK -> contender.upload(0);
            case DOWNLOAD -> contender.download(0);
        }
    }

    /** On a busy machine an iteration has to span many of the scheduler's turns. */
    @Benchmark
    @Measurement(time = 60, timeUnit = TimeUnit.MILLISECONDS)
    public void acrossTimeSlices() {
        inARow();
    }

    /** After a second, in which the threads go to sleep, and the caches and the link cool down. */
    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    public void alone() {
        inARow();
    }

    @TearDown(Level.Trial)
    public void check() {
        for (Contender each : contenders) {
            if (transfer != Transfer.DOWNLOAD) {
                Numbers.clear(each.host(0));
                each.download(0);
            }
            Numbers.checkFilled(each.host(0), seed);
            each.close();
        }
    }
}
