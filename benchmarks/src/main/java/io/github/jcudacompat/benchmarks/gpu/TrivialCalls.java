package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.Contender;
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
import org.openjdk.jmh.annotations.Warmup;

/** Functions that do next to nothing, so that the binding's own cost shows. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@OperationsPerInvocation(TrivialCalls.BATCH)
@Warmup(iterations = 2, time = 50, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 15, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class TrivialCalls {
    static final int BATCH = 1000;

    @Param("LEGACY")
    public Api api;

    private Contender.Thin contender;

    @Setup(Level.Trial)
    public void prepare() {
        contender = (Contender.Thin) api.open(0, 0);
        contender.setPointerMode(1);
    }

    @Benchmark
    public void getDevice() {
        contender.getDevice(BATCH);
    }

    @Benchmark
    public void setPointerMode() {
        contender.setPointerMode(BATCH);
    }
}
