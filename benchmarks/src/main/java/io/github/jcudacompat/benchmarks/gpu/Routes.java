package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.UpstreamLoader;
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

/** A copy along each {@link Route}. Every thread has a stream and memory of its own. */
@State(Scope.Thread)
@BenchmarkMode(Mode.AverageTime)
@Warmup(iterations = 1, time = 15, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 3, time = 6, timeUnit = TimeUnit.MILLISECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class Routes {
    @Param("LEGACY")
    public Api api;

    @Param
    public Route route;

    @Param
    public Direction direction;

    private Runnable copy;

    @Setup(Level.Trial)
    public void prepare() {
        boolean upload = direction == Direction.UPLOAD;
        copy = switch (api) {
            case LEGACY -> new RouteCopy(route.name(), upload);
            case UPSTREAM -> (Runnable) UpstreamLoader.newInstance(RouteCopy.class, route.name(), upload);
            default -> throw new IllegalArgumentException(api + " has no routes");
        };
    }

    @Benchmark
    public void copy() {
        copy.run();
    }

    @TearDown(Level.Trial)
    public void check() throws Exception {
        ((AutoCloseable) copy).close();
    }
}
