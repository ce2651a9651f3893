package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.Contender;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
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
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.runner.IterationType;

/** A copy between a {@code float[]} and the device. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 1, time = 15, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 10, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class Copies {
    @Param("LEGACY")
    public Api api;

    @Param
    public Transfer transfer;

    @Param("16777216")
    public int bytes;

    private final int seed = ThreadLocalRandom.current().nextInt();
    private Contender contender;

    /** Lets the threads go to sleep, and the caches and the link cool down. */
    @State(Scope.Thread)
    public static class Idleness {
        @Setup(Level.Iteration)
        public void pause(IterationParams iteration) throws InterruptedException {
            if (iteration.getType() == IterationType.MEASUREMENT) {
                TimeUnit.SECONDS.sleep(1);
            }
        }
    }

    @Setup(Level.Trial)
    public void prepare() {
        contender = api.open(1, bytes / Float.BYTES);
        Numbers.fill(contender.host(0), seed);
        if (transfer == Transfer.DOWNLOAD) {
            contender.uploadAndWait(0);
            Numbers.clear(contender.host(0));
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
    @Measurement(iterations = 3, time = 80, timeUnit = TimeUnit.MILLISECONDS)
    public void acrossTimeSlices() {
        inARow();
    }

    @Benchmark
    @BenchmarkMode(Mode.SingleShotTime)
    @Warmup(iterations = 3)
    @Measurement(iterations = 1)
    public void alone(Idleness idleness) {
        inARow();
    }

    @TearDown(Level.Trial)
    public void check() {
        if (transfer != Transfer.DOWNLOAD) {
            Numbers.clear(contender.host(0));
            contender.download(0);
        }
        Numbers.checkFilled(contender.host(0), seed);
        contender.close();
    }
}
