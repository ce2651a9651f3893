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
import io.github.jcudacompat.benchmarks.report.Setting;
import io.github.jcudacompat.benchmarks.report.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** One kind of process, and what it times. All contenders that are compared with each other run in it. */
record Lineup(Setting setting) {
    /** The cost of a launch drifts within a process too, so the contenders take turns. */
    private static final int LAUNCH_PASSES = 5;

    private static final int TURNS = 7;

    /** An iteration of a longer copy than this takes many times its planned length. */
    private static final int MAX_SHORT_COPY_BYTES = 16 << 20;

    private static final int TURNS_OF_LONG_ITERATIONS = 3;

    private static final List<Api> ALL = List.of(Api.values());
    private static final List<Api> RIVALS = List.of(Api.LEGACY, Api.UPSTREAM);

    /** Copies after an idle second need no process of their own. */
    static List<Lineup> all() {
        return EnumSet.complementOf(EnumSet.of(Setting.IDLE)).stream()
                .map(Lineup::new)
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

    /** One trial for each of the code's paths. */
    List<Trial> rehearsals() {
        List<Transfer> bothWays = List.of(Transfer.UPLOAD, Transfer.DOWNLOAD);
        Stream<Trial> copies = Stream.concat(
                copies(Setting.ALL_CORES, List.of(64 << 20, 1 << 20, 256 << 10), bothWays, List.of(Api.LEGACY)),
                copies(Setting.ALL_CORES, List.of(4), bothWays, contenders()));
        if (setting != Setting.ALL_CORES) {
            return copies.toList();
        }
        Stream<Trial> types = Stream.of(Route.values())
                .filter(route -> route == Route.MATRIX || route.compareTo(Route.BYTES) >= 0)
                .map(route -> along(route, Direction.UPLOAD, Work.route(route, Direction.UPLOAD), Api.LEGACY, 1));
        return Stream.of(copies, types, launches().distinct())
                .flatMap(part -> part)
                .toList();
    }

    /** A trial that is listed several times counts with the median of all its iterations. */
    List<Trial> trials() {
        if (setting != Setting.ALL_CORES) {
            return copies(setting, contenders()).toList();
        }
        return Stream.of(
                        copies(setting, contenders()),
                        copies(Setting.IDLE, RIVALS),
                        routes(),
                        trivialCalls(),
                        launches(),
                        product(),
                        threads())
                .flatMap(part -> part)
                .toList();
    }

    private List<Api> contenders() {
        if (setting == Setting.ALL_CORES) {
            return ALL;
        }
        return setting.includesFacade() ? List.of(Api.LEGACY, Api.FACADE, Api.UPSTREAM) : RIVALS;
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
            boolean brief = setting != Setting.BUSY && bytes <= MAX_SHORT_COPY_BYTES;
            int turns = setting == Setting.IDLE ? 1 : brief ? TURNS : TURNS_OF_LONG_ITERATIONS;
            for (Transfer transfer : transfers) {
                Map<String, Object> parameters = Map.of("transfer", transfer, "bytes", bytes);
                trials.add(new Trial(
                        Work.copy(setting, transfer, bytes), apis, turns, Copies.class, method, parameters, 1));
            }
        }
        return trials.stream();
    }

    private static Stream<Trial> routes() {
        return Stream.of(Route.values())
                .flatMap(route -> Stream.of(Direction.values())
                        .map(direction -> along(route, direction, Work.route(route, direction), Api.LEGACY, 1)));
    }

    private static Stream<Trial> threads() {
        List<Trial> trials = new ArrayList<>();
        for (int threads : List.of(1, Work.THREADS)) {
            for (Direction direction : Direction.values()) {
                Work work = Work.streams(threads, direction);
                RIVALS.forEach(api -> trials.add(along(Route.RUNTIME_ASYNC, direction, work, api, threads)));
            }
        }
        for (Api api : List.of(Api.LEGACY, Api.UPSTREAM, Api.C)) {
            trials.add(new Trial(
                    Work.GET_DEVICE_ON_THREADS, api, TrivialCalls.class, "getDevice", Map.of(), Work.THREADS));
        }
        return trials.stream();
    }

    private static Trial along(Route route, Direction direction, Work work, Api api, int threads) {
        return new Trial(work, api, Routes.class, "copy", Map.of("route", route, "direction", direction), threads);
    }

    private static Stream<Trial> trivialCalls() {
        return ALL.stream()
                .filter(api -> api != Api.FACADE)
                .flatMap(api -> Stream.of(
                        new Trial(Work.GET_DEVICE, api, TrivialCalls.class, "getDevice", Map.of(), 1),
                        new Trial(Work.SET_POINTER_MODE, api, TrivialCalls.class, "setPointerMode", Map.of(), 1)));
    }

    private static Stream<Trial> launches() {
        return Stream.of(Launches.Job.values())
                .flatMap(job -> Collections.nCopies(LAUNCH_PASSES, job).stream())
                .flatMap(job -> ALL.stream()
                        .map(api ->
                                new Trial(Work.launch(job), api, Launches.class, "enqueue", Map.of("job", job), 1)));
    }

    private static Stream<Trial> product() {
        return ALL.stream().map(api -> new Trial(Work.PRODUCT, api, MatrixProduct.class, "endToEnd", Map.of(), 1));
    }
}
