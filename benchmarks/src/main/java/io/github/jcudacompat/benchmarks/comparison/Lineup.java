package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.gpu.Copies;
import io.github.jcudacompat.benchmarks.gpu.Direction;
import io.github.jcudacompat.benchmarks.gpu.Launches;
import io.github.jcudacompat.benchmarks.gpu.MatrixProduct;
import io.github.jcudacompat.benchmarks.gpu.Route;
import io.github.jcudacompat.benchmarks.gpu.Routes;
import io.github.jcudacompat.benchmarks.gpu.Transfer;
import io.github.jcudacompat.benchmarks.gpu.TrivialCalls;
import io.github.jcudacompat.benchmarks.report.Entrant;
import io.github.jcudacompat.benchmarks.report.Setting;
import io.github.jcudacompat.benchmarks.report.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One kind of process, and what it times. C runs in every one whose launches are timed.
 *
 * @param onUpstream whether it has upstream's jars. JavaCPP runs there too, since they have no classes in common
 */
record Lineup(Setting setting, boolean onUpstream) {
    /** The cost of a launch drifts within a process too, so the contenders take turns. */
    private static final int LAUNCH_PASSES = 5;

    /** Copies after an idle second need no process of their own. */
    static List<Lineup> all() {
        return EnumSet.complementOf(EnumSet.of(Setting.IDLE)).stream()
                .flatMap(setting -> Stream.of(new Lineup(setting, false), new Lineup(setting, true)))
                .toList();
    }

    /** The cores that it may use, as {@code taskset} takes them. */
    Optional<String> cores() {
        return switch (setting) {
            case FOUR_CORES -> Optional.of("0-3");
            case TWO_CORES -> Optional.of("0-1");
            case ONE_CORE -> Optional.of("0");
            case ALL_CORES, BUSY, IDLE -> Optional.empty();
        };
    }

    boolean timesCalls() {
        return setting == Setting.ALL_CORES;
    }

    Entrant entrant(Api api) {
        return api == Api.LEGACY && onUpstream ? Entrant.UPSTREAM : Entrant.valueOf(api.name());
    }

    /** One trial for each of the code's paths. */
    List<Trial> rehearsals() {
        Stream<Trial> types = Stream.of(Route.values())
                .filter(route ->
                        timesCalls() && !onUpstream && (route == Route.MATRIX || route.compareTo(Route.BYTES) >= 0))
                .map(route -> along(route, Direction.UPLOAD, Work.route(route, Direction.UPLOAD), 1));
        Stream<Trial> launches = timesCalls() ? launches(bindings()).distinct() : Stream.empty();
        List<Integer> sizes = onUpstream ? List.of(4) : List.of(64 << 20, 1 << 20, 256 << 10, 4);
        Stream<Trial> copies = Stream.concat(
                copies(Setting.ALL_CORES, sizes, List.of(Transfer.UPLOAD, Transfer.DOWNLOAD), List.of(Api.LEGACY)),
                copies(Setting.ALL_CORES, List.of(4), List.of(Transfer.UPLOAD, Transfer.DOWNLOAD), bindings()));
        return Stream.of(copies.distinct(), types, launches)
                .flatMap(part -> part)
                .toList();
    }

    /** A trial that is listed several times counts with its median. */
    List<Trial> trials() {
        List<Api> bindings = bindings();
        if (!timesCalls()) {
            return copies(setting, bindings).toList();
        }
        List<Api> withC = Stream.concat(bindings.stream(), Stream.of(Api.C)).toList();
        List<Api> rivals = onUpstream ? bindings : withC;
        return Stream.of(
                        copies(setting, rivals),
                        copies(Setting.IDLE, List.of(Api.LEGACY)),
                        onUpstream ? Stream.<Trial>empty() : routes(),
                        trivialCalls(onUpstream ? bindings : List.of(Api.LEGACY, Api.C)),
                        launches(withC),
                        product(rivals),
                        threads())
                .flatMap(part -> part)
                .toList();
    }

    private List<Api> bindings() {
        if (onUpstream) {
            return timesCalls() ? List.of(Api.LEGACY, Api.JAVACPP) : List.of(Api.LEGACY);
        }
        return setting.includesFacade() ? List.of(Api.LEGACY, Api.FACADE) : List.of(Api.LEGACY);
    }

    private static Stream<Trial> copies(Setting setting, List<Api> apis) {
        return copies(setting, setting.sizes(), setting.transfers(), apis);
    }

    private static Stream<Trial> copies(
            Setting setting, List<Integer> sizes, List<Transfer> transfers, List<Api> apis) {
        String method = switch (setting) {
            case IDLE -> "alone";
            case BUSY -> "acrossTimeSlices";
            default -> "inARow";
        };
        List<Trial> trials = new ArrayList<>();
        for (int bytes : sizes) {
            for (Transfer transfer : transfers) {
                Work work = Work.copy(setting, transfer, bytes);
                Map<String, Object> parameters = Map.of("transfer", transfer, "bytes", bytes);
                apis.forEach(api -> trials.add(new Trial(work, api, Copies.class, method, parameters, 1)));
            }
        }
        return trials.stream();
    }

    private static Stream<Trial> routes() {
        return Stream.of(Route.values())
                .flatMap(route -> Stream.of(Direction.values())
                        .map(direction -> along(route, direction, Work.route(route, direction), 1)));
    }

    private static Stream<Trial> threads() {
        Stream<Trial> copies = Stream.of(1, Work.THREADS)
                .flatMap(threads -> Stream.of(Direction.values())
                        .map(direction ->
                                along(Route.RUNTIME_ASYNC, direction, Work.streams(threads, direction), threads)));
        Stream<Trial> calls = Stream.of(Api.LEGACY, Api.C)
                .map(api -> new Trial(
                        Work.GET_DEVICE_ON_THREADS, api, TrivialCalls.class, "getDevice", Map.of(), Work.THREADS));
        return Stream.concat(copies, calls);
    }

    private static Trial along(Route route, Direction direction, Work work, int threads) {
        Map<String, Object> parameters = Map.of("route", route, "direction", direction);
        return new Trial(work, Api.LEGACY, Routes.class, "copy", parameters, threads);
    }

    private static Stream<Trial> trivialCalls(List<Api> apis) {
        return apis.stream()
                .flatMap(api -> Stream.of(
                        new Trial(Work.GET_DEVICE, api, TrivialCalls.class, "getDevice", Map.of(), 1),
                        new Trial(Work.SET_POINTER_MODE, api, TrivialCalls.class, "setPointerMode", Map.of(), 1)));
    }

    private static Stream<Trial> launches(List<Api> apis) {
        return Stream.of(Launches.Job.values())
                .flatMap(job -> Collections.nCopies(LAUNCH_PASSES, job).stream())
                .flatMap(job -> apis.stream()
                        .map(api ->
                                new Trial(Work.launch(job), api, Launches.class, "enqueue", Map.of("job", job), 1)));
    }

    private static Stream<Trial> product(List<Api> apis) {
        return apis.stream().map(api -> new Trial(Work.PRODUCT, api, MatrixProduct.class, "endToEnd", Map.of(), 1));
    }
}
