package io.github.jcudacompat.benchmarks.comparison;

import io.github.jcudacompat.benchmarks.contenders.Api;
import io.github.jcudacompat.benchmarks.gpu.Copies;
import io.github.jcudacompat.benchmarks.gpu.Direction;
import io.github.jcudacompat.benchmarks.gpu.Launches;
import io.github.jcudacompat.benchmarks.gpu.MatrixProduct;
import io.github.jcudacompat.benchmarks.gpu.Route;
import io.github.jcudacompat.benchmarks.gpu.Routes;
import io.github.jcudacompat.benchmarks.gpu.TrivialCalls;
import io.github.jcudacompat.benchmarks.report.Entrant;
import io.github.jcudacompat.benchmarks.report.Work;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The kinds of process, and what each of them times. C runs in every one whose launches are timed. */
enum Lineup {
    OURS(false, false),

    /** With JavaCPP, which has no classes in common with it. */
    UPSTREAM(true, false),
    OURS_ON_TWO_CORES(false, true),
    UPSTREAM_ON_TWO_CORES(true, true);

    /** The cost of a launch drifts within a process too, so the contenders take turns. */
    private static final int LAUNCH_PASSES = 5;

    final boolean onUpstream;
    final boolean onTwoCores;

    Lineup(boolean onUpstream, boolean onTwoCores) {
        this.onUpstream = onUpstream;
        this.onTwoCores = onTwoCores;
    }

    Entrant entrant(Api api) {
        return api == Api.LEGACY && onUpstream ? Entrant.UPSTREAM : Entrant.valueOf(api.name());
    }

    /** One trial for each of the code's paths. */
    List<Trial> rehearsals() {
        Stream<Trial> types = Stream.of(Route.values())
                .filter(route -> this == OURS && (route == Route.MATRIX || route.compareTo(Route.BYTES) >= 0))
                .map(route -> along(route, Direction.UPLOAD, Work.route(route, Direction.UPLOAD), 1));
        Stream<Trial> launches =
                onTwoCores ? Stream.empty() : launches(bindings()).distinct();
        List<Integer> sizes = onUpstream ? List.of(4) : List.of(64 << 20, 256 << 10, 4);
        return Stream.of(copies(Work.Kind.COPY, sizes, List.of(Api.LEGACY)), types, launches)
                .flatMap(part -> part)
                .toList();
    }

    /** A trial that is listed several times counts with its median. */
    List<Trial> trials() {
        List<Api> bindings = bindings();
        List<Api> withC = Stream.concat(bindings.stream(), Stream.of(Api.C)).toList();
        List<Api> legacy = List.of(Api.LEGACY);
        Stream<Stream<Trial>> parts = switch (this) {
            case OURS ->
                Stream.of(
                        copies(Work.Kind.COPY, Work.SIZES, withC),
                        copies(Work.Kind.LONE_COPY, Work.LONE_SIZES, legacy),
                        routes(),
                        trivialCalls(List.of(Api.LEGACY, Api.C)),
                        launches(withC),
                        product(withC),
                        threads());
            case UPSTREAM ->
                Stream.of(
                        copies(Work.Kind.COPY, Work.SIZES, bindings),
                        copies(Work.Kind.LONE_COPY, Work.LONE_SIZES, legacy),
                        trivialCalls(bindings),
                        launches(withC),
                        product(bindings),
                        threads());
            case OURS_ON_TWO_CORES, UPSTREAM_ON_TWO_CORES ->
                Stream.of(copies(Work.Kind.TWO_CORE_COPY, Work.TWO_CORE_SIZES, bindings));
        };
        return parts.flatMap(part -> part).toList();
    }

    private List<Api> bindings() {
        return onTwoCores ? List.of(Api.LEGACY) : List.of(Api.LEGACY, onUpstream ? Api.JAVACPP : Api.FACADE);
    }

    private static Stream<Trial> copies(Work.Kind kind, List<Integer> sizes, List<Api> apis) {
        String method = kind == Work.Kind.LONE_COPY ? "alone" : "inARow";
        List<Trial> trials = new ArrayList<>();
        for (int bytes : sizes) {
            for (Direction direction : Direction.values()) {
                Work work = Work.copy(kind, direction, bytes);
                Map<String, Object> parameters = Map.of("direction", direction, "bytes", bytes);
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
