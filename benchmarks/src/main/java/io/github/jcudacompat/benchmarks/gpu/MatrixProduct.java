package io.github.jcudacompat.benchmarks.gpu;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.contenders.Contender;
import java.util.concurrent.ThreadLocalRandom;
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

/** A whole job: two uploads, one large SGEMM and a download. */
@State(Scope.Thread)
@BenchmarkMode(Mode.SingleShotTime)
@Warmup(iterations = 3)
@Measurement(iterations = 5)
@SuppressWarnings("NullAway.Init") // JMH sets the parameters, and then calls the set-up.
public class MatrixProduct {
    private static final int ORDER = 4096;

    @Param("LEGACY")
    public Api api;

    private Contender contender;

    @Setup(Level.Trial)
    public void prepare() {
        contender = api.open(3, ORDER * ORDER);
        Numbers.fillSmall(contender.host(0), ThreadLocalRandom.current().nextInt());
        Numbers.fillSmall(contender.host(1), ThreadLocalRandom.current().nextInt());
    }

    @Benchmark
    public void endToEnd() {
        contender.upload(0);
        contender.upload(1);
        contender.sgemm(ORDER, 1);
        contender.download(2);
    }

    @TearDown(Level.Trial)
    public void check() {
        Numbers.checkProduct(contender, ORDER);
        contender.close();
    }
}
