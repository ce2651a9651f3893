package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.gpu.Direction;
import io.github.jcudacompat.benchmarks.gpu.Route;
import io.github.jcudacompat.benchmarks.gpu.Transfer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The figures of a comparison. Each cell has the median of the forks, and half their range. */
record Tables(Results results) {
    /** Up to this size a copy's time says more than its rate. */
    private static final int MAX_TIMED_BYTES = 64 << 10;

    private static final List<Api> ALL = List.of(Api.values());
    private static final List<Api> RIVALS = List.of(Api.LEGACY, Api.UPSTREAM);

    Table copies(Transfer transfer) {
        Table table = table("Size", titles(ALL));
        for (int bytes : Setting.ALL_CORES.sizes()) {
            Work work = Work.copy(Setting.ALL_CORES, transfer, bytes);
            boolean timed = bytes <= MAX_TIMED_BYTES;
            rows(table, sizeAndUnit(bytes, timed), jdk -> ALL.stream().map(api -> copy(work, api, jdk, timed)));
        }
        return table;
    }

    /** Each cell has the legacy API's time and its CPU time, as multiples of upstream's. */
    Table besideUpstream(Transfer transfer) {
        List<Setting> settings = Stream.of(Setting.values())
                .filter(setting -> setting.transfers().contains(transfer))
                .toList();
        Table table = table("Size", settings.stream().map(setting -> setting.title));
        for (int bytes : Setting.ALL_CORES.sizes()) {
            rows(
                    table,
                    Work.size(bytes),
                    jdk -> settings.stream().map(setting -> multiples(setting, transfer, bytes, jdk)));
        }
        return table;
    }

    Table streams() {
        Table table = table("Threads", bothWays());
        for (int threads : List.of(1, Work.THREADS)) {
            rows(
                    table,
                    threads + ", GB/s in all",
                    jdk -> Stream.of(Direction.values())
                            .map(direction -> Work.streams(threads, direction))
                            .flatMap(work -> RIVALS.stream().map(api -> copy(work, api, jdk, false))));
        }
        return table;
    }

    Table routes() {
        Table table = new Table(
                "GB/s",
                results.jdks().stream().flatMap(jdk -> Stream.of("Upload, JDK " + jdk, "Download, JDK " + jdk)));
        for (Route route : Route.values()) {
            table.row(
                    route.title(),
                    results.jdks().stream()
                            .flatMap(jdk -> Stream.of(Direction.values())
                                    .map(direction -> copy(Work.route(route, direction), Api.LEGACY, jdk, false))));
        }
        return table;
    }

    Table calls() {
        Table table = table("Work", Stream.concat(titles(ALL), Stream.of("Legacy API, bytes of garbage")));
        for (Work work : List.of(Work.GET_DEVICE, Work.SET_POINTER_MODE, Work.GET_DEVICE_ON_THREADS)) {
            times(table, work, "ns", 1);
        }
        Work.launches().forEach(work -> times(table, work, "µs", 1e3));
        times(table, Work.PRODUCT, "ms", 1e6);
        times(table, Work.FIRST_CALL, "ms", 1e6);
        return table;
    }

    Table launchesBesideC() {
        List<Api> bindings = ALL.stream().filter(api -> api != Api.C).toList();
        Table table = table("Time as a multiple of C's", titles(bindings));
        for (Work work : Work.launches()) {
            rows(
                    table,
                    work.name(),
                    jdk -> bindings.stream()
                            .map(api -> results.times(work, api, Api.C, jdk).format(1)));
        }
        return table;
    }

    private void times(Table table, Work work, String unit, double nanos) {
        rows(table, work.name() + ", " + unit, jdk -> {
            double garbage = results.of(
                            work, Api.LEGACY, jdk, sample -> sample.figures().garbage())
                    .median();
            Stream<String> times = ALL.stream()
                    .map(api -> results.has(work, api, jdk)
                            ? results.nanos(work, api, jdk).format(nanos)
                            : "");
            // In a single shot, JMH's own garbage would outweigh the call's.
            return Stream.concat(times, Stream.of(nanos < 1e6 ? String.valueOf(Math.round(garbage)) : ""));
        });
    }

    private String copy(Work work, Api api, int jdk, boolean timed) {
        return timed
                ? results.nanos(work, api, jdk).format(1e3)
                : results.gigabytesPerSecond(work, api, jdk).format(1);
    }

    private String multiples(Setting setting, Transfer transfer, int bytes, int jdk) {
        if (!setting.sizes().contains(bytes)) {
            return "";
        }
        Work work = Work.copy(setting, transfer, bytes);
        String time =
                Spread.digits(results.times(work, Api.LEGACY, Api.UPSTREAM, jdk).median());
        // Around a single shot, JMH's own CPU time would outweigh the copy's.
        return setting == Setting.IDLE
                ? time
                : time + ", "
                        + Spread.digits(results.timesCpu(work, Api.LEGACY, Api.UPSTREAM, jdk)
                                .median());
    }

    /** Adds a row for each JDK. */
    private void rows(Table table, String label, IntFunction<Stream<String>> cells) {
        for (int jdk : results.jdks()) {
            table.row(
                    jdk == results.jdks().get(0) ? label : "",
                    Stream.concat(Stream.of(String.valueOf(jdk)), cells.apply(jdk)));
        }
    }

    private static Table table(String labels, Stream<String> figures) {
        return new Table(labels, Stream.concat(Stream.of("JDK"), figures));
    }

    private static Stream<String> titles(List<Api> apis) {
        return apis.stream().map(api -> api.title());
    }

    private static Stream<String> bothWays() {
        return Stream.of("Upload", "JCuda's", "Download", "JCuda's");
    }

    private static String sizeAndUnit(int bytes, boolean timed) {
        return Work.size(bytes) + (timed ? ", µs" : ", GB/s");
    }
}
