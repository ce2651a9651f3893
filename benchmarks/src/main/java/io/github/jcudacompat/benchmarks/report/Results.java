package io.github.jcudacompat.benchmarks.report;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The samples of a comparison, summed up over the forks. */
record Results(List<Sample> samples) {
    List<Integer> jdks() {
        return samples.stream().map(Sample::jdk).distinct().sorted().toList();
    }

    boolean has(Work work, Entrant entrant, int jdk) {
        return select(work, entrant, jdk).findAny().isPresent();
    }

    Spread nanos(Work work, Entrant entrant, int jdk) {
        return of(work, entrant, jdk, sample -> sample.figures().nanos());
    }

    Spread gigabytesPerSecond(Work work, Entrant entrant, int jdk) {
        return of(
                work,
                entrant,
                jdk,
                sample -> (double) work.bytes() / sample.figures().nanos());
    }

    /** The median time of ours as a multiple of upstream's. */
    double timesUpstream(Work work, Entrant entrant, int jdk) {
        return nanos(work, entrant, jdk).median()
                / nanos(work, Entrant.UPSTREAM, jdk).median();
    }

    /** The same for the CPU time of all threads. */
    double timesUpstreamsCpu(Work work, Entrant entrant, int jdk) {
        ToDoubleFunction<Sample> cpu =
                sample -> sample.figures().nanos() * sample.figures().cores();
        return of(work, entrant, jdk, cpu).median()
                / of(work, Entrant.UPSTREAM, jdk, cpu).median();
    }

    /** The time as a multiple of C's in the same process. */
    Spread timesC(Work work, Entrant entrant, int jdk) {
        return of(work, entrant, jdk, sample -> sample.figures().nanos() / nanosOfCBeside(sample));
    }

    Spread of(Work work, Entrant entrant, int jdk, ToDoubleFunction<Sample> figure) {
        if (!has(work, entrant, jdk)) {
            throw new IllegalArgumentException("There is no sample of " + work + " for " + entrant + " on JDK " + jdk);
        }
        return Spread.of(select(work, entrant, jdk).mapToDouble(figure));
    }

    private double nanosOfCBeside(Sample sample) {
        return select(sample.work(), Entrant.C, sample.jdk())
                .filter(other -> other.fork() == sample.fork())
                .findAny()
                .orElseThrow(() -> new IllegalArgumentException("C has no sample beside " + sample))
                .figures()
                .nanos();
    }

    private Stream<Sample> select(Work work, Entrant entrant, int jdk) {
        return samples.stream()
                .filter(sample -> sample.work().equals(work) && sample.entrant() == entrant && sample.jdk() == jdk);
    }
}
