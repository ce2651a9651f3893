package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.Contender;
import java.nio.FloatBuffer;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The time to enqueue a tiny piece of work. The GPU catches up between batches, so its queue is never full. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(Launches.BATCH)
@Warmup(iterations = 1, time = 5, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 5, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class Launches {
    static final int BATCH = 200;

    private static final int LENGTH = 256;
    private static final int ORDER = 32;

    /** What is enqueued. */
    public enum Job {
        KERNEL,
        SAXPY,
        SGEMM
    }

    @Param("LEGACY")
    public Api api;

    @Param
    public Job job;

    private Contender contender;
    private int enqueued;

    @Setup(Level.Trial)
    public void prepare() {
        contender = api.open(3, job == Job.SGEMM ? ORDER * ORDER : LENGTH);
        for (int operand = 0; operand < 3; operand++) {
            Numbers.fillSmall(
                    contender.host(operand), ThreadLocalRandom.current().nextInt());
            contender.upload(operand);
        }
        // The first call loads the kernel, which would use up the warm-up.
        enqueue();
    }

    @Benchmark
    public void enqueue() {
        switch (job) {
            case KERNEL -> contender.launch(BATCH);
            case SAXPY -> contender.saxpy(BATCH);
            case SGEMM -> contender.sgemm(ORDER, BATCH);
        }
        enqueued += BATCH;
    }

    @TearDown(Level.Invocation)
    public void catchUp() {
        contender.synchronize();
    }

    @TearDown(Level.Trial)
    public void check() {
        if (job == Job.SGEMM) {
            contender.download(2);
            Numbers.checkProduct(contender, ORDER);
        } else {
            FloatBuffer before = FloatBuffer.allocate(LENGTH).put(contender.host(1));
            contender.download(1);
            for (int i = 0; i < LENGTH; i++) {
                Numbers.check(
                        contender.host(1),
                        i,
                        before.get(i) + enqueued * contender.host(0).get(i));
            }
        }
        contender.close();
    }
}
