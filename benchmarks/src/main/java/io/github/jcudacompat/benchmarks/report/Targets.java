package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.gpu.Direction;
import io.github.jcudacompat.benchmarks.gpu.Route;
import io.github.jcudacompat.benchmarks.gpu.Transfer;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Judges the medians against the project's targets. A target is met only if each of its cases meets it. */
final class Targets {
    /** How much slower than a rival still counts as noise. */
    private static final double NOISE = 1.1;

    /** With one core, nothing hides the time that copying the array takes. */
    private static final double ONE_CORE_LIMIT = 1.35;

    private static final double LEAST_CPU_LIMIT = 1.3;

    /** The first JDK on which calls go through FFM and not JNA. */
    private static final int FFM_JDK = 22;

    private static final List<Api> OURS = List.of(Api.LEGACY, Api.FACADE);
    private static final List<Api> LEGACY = List.of(Api.LEGACY);

    private final Results results;
    private final Table table = new Table("Target", Stream.of("Cases met", "Worst case", "Its figure", "Verdict"));

    private record Case(Work work, Api api, int jdk) {
        String title() {
            return work.title() + (api == Api.FACADE ? ", facade" : "") + ", JDK " + jdk;
        }
    }

    private Targets(Results results) {
        this.results = results;
    }

    static Table judge(Results results) {
        Targets targets = new Targets(results);
        targets.judgeCopies();
        targets.judgeCalls();
        return targets.table;
    }

    private void judgeCopies() {
        for (Setting setting : Setting.values()) {
            double most = setting == Setting.ONE_CORE ? ONE_CORE_LIMIT : NOISE;
            atMost(setting.title + ": " + most + " of JCuda's time", most, copies(setting), this::timesUpstream);
        }
        atMost(
                "The facade's uploads back to back: " + NOISE + " of JCuda's time",
                NOISE,
                Stream.of(Setting.values())
                        .flatMap(setting -> facadeBackToBack(setting).stream())
                        .toList(),
                this::timesUpstream);
        for (Setting setting : EnumSet.range(Setting.ALL_CORES, Setting.TWO_CORES)) {
            atMost(setting.title + ": CPU time within its limit", 1, copies(setting), this::shareOfCpuLimit);
        }
        List<Case> copies = copies(Setting.ALL_CORES);
        atLeast("1 MiB: 1.9 of JCuda's rate", 1.9, sized(copies, 1), c -> 1 / timesUpstream(c));
        atLeast("16 MiB: 0.8 of the pinned rate", 0.8, sized(copies, 16), c -> 1 / times(c, Api.C));
        atLeast("256 MiB: 0.9 of the pinned rate", 0.9, sized(copies, 256), c -> 1 / times(c, Api.C));

        Map<Work, Work> usualRoute = new LinkedHashMap<>();
        Map<Work, Work> oneThread = new LinkedHashMap<>();
        for (Direction direction : Direction.values()) {
            EnumSet.complementOf(EnumSet.of(Route.RUNTIME))
                    .forEach(route ->
                            usualRoute.put(Work.route(route, direction), Work.route(Route.RUNTIME, direction)));
            oneThread.put(Work.streams(Work.THREADS, direction), Work.streams(1, direction));
        }
        keepsUp("Every route: 0.9 of `cudaMemcpy`'s rate", 0.9, usualRoute);
        keepsUp("8 threads together: 0.9 of the rate of one", 0.9, oneThread);
    }

    private void judgeCalls() {
        List<Case> trivial = cases(List.of(Work.GET_DEVICE, Work.SET_POINTER_MODE), LEGACY, jdk -> jdk >= FFM_JDK);
        atMost("Trivial calls on FFM: 0.75 of JCuda's time", 0.75, trivial, this::timesUpstream);
        atMost("Trivial calls on FFM: no bytes of garbage", 0, trivial, c -> (double) Math.round(
                results.of(c.work, c.api, c.jdk, sample -> sample.figures().garbage())
                        .median()));
        List<Case> onFfm = cases(Work.launches(), OURS, jdk -> jdk >= FFM_JDK);
        atMost("Launches on FFM: 1.1 of C's time", 1.1, onFfm, c -> times(c, Api.C));
        List<Case> onJna = cases(Work.launches(), OURS, jdk -> jdk < FFM_JDK);
        atMost("Launches on JNA: JCuda's time", 1, onJna, this::timesUpstream);
        List<Case> product = cases(List.of(Work.PRODUCT), OURS, jdk -> true);
        atLeast("A large product: 2.5 of JCuda's speed", 2.5, product, c -> 1 / timesUpstream(c));
        atMost(
                "Start-up: 100 ms more than JCuda",
                100,
                cases(List.of(Work.FIRST_CALL), LEGACY, jdk -> true),
                c -> (nanos(c, c.api) - nanos(c, Api.UPSTREAM)) / 1e6);
    }

    private void keepsUp(String target, double least, Map<Work, Work> yardsticks) {
        atLeast(target, least, cases(yardsticks.keySet(), LEGACY, jdk -> true), c -> {
            Work yardstick = Objects.requireNonNull(yardsticks.get(c.work));
            return results.gigabytesPerSecond(c.work, c.api, c.jdk).median()
                    / results.gigabytesPerSecond(yardstick, c.api, c.jdk).median();
        });
    }

    private void atLeast(String target, double least, List<Case> cases, ToDoubleFunction<Case> figure) {
        judge(target, cases, figure, c -> figure.applyAsDouble(c) - least);
    }

    private void atMost(String target, double most, List<Case> cases, ToDoubleFunction<Case> figure) {
        judge(target, cases, figure, c -> most - figure.applyAsDouble(c));
    }

    private void judge(String target, List<Case> cases, ToDoubleFunction<Case> figure, ToDoubleFunction<Case> margin) {
        long met = cases.stream().filter(c -> margin.applyAsDouble(c) >= 0).count();
        table.row(
                target,
                cases.stream()
                        .min(Comparator.comparingDouble(margin))
                        .map(worst -> Stream.of(
                                met + " of " + cases.size(),
                                worst.title(),
                                Spread.digits(figure.applyAsDouble(worst)),
                                met == cases.size() ? "met" : "**missed**"))
                        .orElse(Stream.of("", "", "", "not run")));
    }

    private double timesUpstream(Case c) {
        return times(c, Api.UPSTREAM);
    }

    /** A copy may take as many times upstream's CPU time as it is faster. */
    private double shareOfCpuLimit(Case c) {
        return results.timesCpu(c.work, c.api, Api.UPSTREAM, c.jdk).median()
                / Math.max(1 / timesUpstream(c), LEAST_CPU_LIMIT);
    }

    private double times(Case c, Api rival) {
        return results.times(c.work, c.api, rival, c.jdk).median();
    }

    private double nanos(Case c, Api api) {
        return results.nanos(c.work, api, c.jdk).median();
    }

    private List<Case> cases(Collection<Work> works, List<Api> apis, IntPredicate jdks) {
        return results.jdks().stream()
                .filter(jdks::test)
                .flatMap(jdk -> works.stream().flatMap(work -> apis.stream().map(api -> new Case(work, api, jdk))))
                .toList();
    }

    private List<Case> copies(Setting setting) {
        List<Case> waiting = facadeBackToBack(setting);
        return cases(setting.works().toList(), setting.includesFacade() ? OURS : LEGACY, jdk -> true).stream()
                .filter(c -> !waiting.contains(c))
                .toList();
    }

    /** These are judged apart, since the facade waits for each upload to arrive and JCuda does not. */
    private List<Case> facadeBackToBack(Setting setting) {
        List<Work> works = setting.sizes().stream()
                .map(bytes -> Work.copy(setting, Transfer.UPLOAD_BACK_TO_BACK, bytes))
                .toList();
        return cases(works, setting.includesFacade() ? List.of(Api.FACADE) : List.of(), jdk -> true);
    }

    private static List<Case> sized(List<Case> copies, long mebibytes) {
        return copies.stream()
                .filter(c -> c.work.bytes() == mebibytes * Work.MIB)
                .toList();
    }
}
