package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.contenders.Api;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The samples of a comparison, summed up over the forks. */
record Results(List<Sample> samples) {
    List<Integer> jdks() {
        return samples.stream().map(Sample::jdk).distinct().sorted().toList();
    }

    boolean has(Work work, Api api, int jdk) {
        return select(work, api, jdk).findAny().isPresent();
    }

    Spread nanos(Work work, Api api, int jdk) {
        return of(work, api, jdk, sample -> sample.figures().nanos());
    }

    Spread gigabytesPerSecond(Work work, Api api, int jdk) {
        return of(
                work,
                api,
                jdk,
                sample -> (double) work.bytes() / sample.figures().nanos());
    }

    /** The time as a multiple of a rival's in the same process. */
    Spread times(Work work, Api api, Api rival, int jdk) {
        return multiple(work, api, rival, jdk, Figures::nanos);
    }

    /** The same for the CPU time of all threads. */
    Spread timesCpu(Work work, Api api, Api rival, int jdk) {
        return multiple(work, api, rival, jdk, figures -> figures.nanos() * figures.cores());
    }

    Spread of(Work work, Api api, int jdk, ToDoubleFunction<Sample> figure) {
        if (!has(work, api, jdk)) {
            throw new IllegalArgumentException("There is no sample of " + work + " for " + api + " on JDK " + jdk);
        }
        return Spread.of(select(work, api, jdk).mapToDouble(figure));
    }

    private Spread multiple(Work work, Api api, Api rival, int jdk, ToDoubleFunction<Figures> figure) {
        return of(
                work,
                api,
                jdk,
                sample -> figure.applyAsDouble(sample.figures())
                        / figure.applyAsDouble(beside(sample, rival).figures()));
    }

    private Sample beside(Sample sample, Api rival) {
        return select(sample.work(), rival, sample.jdk())
                .filter(other -> other.fork() == sample.fork())
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException(rival.title() + " has no sample beside " + sample));
    }

    private Stream<Sample> select(Work work, Api api, int jdk) {
        return samples.stream()
                .filter(sample -> sample.work().equals(work) && sample.api() == api && sample.jdk() == jdk);
    }
}
