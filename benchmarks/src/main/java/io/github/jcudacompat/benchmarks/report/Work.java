package io.github.jcudacompat.benchmarks.report;

import io.github.jcudacompat.benchmarks.gpu.Direction;
import io.github.jcudacompat.benchmarks.gpu.Launches;
import io.github.jcudacompat.benchmarks.gpu.Route;
import io.github.jcudacompat.benchmarks.gpu.Transfer;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * What was timed, whoever did it.
 *
 * @param bytes what all threads together copy in the time of one operation
 */
public record Work(Kind kind, String name, long bytes) {
    private static final int KIB = 1 << 10;
    static final int MIB = 1 << 20;

    public static final int THREADS = 8;

    public static final Work GET_DEVICE = call("`cudaGetDevice`");
    public static final Work SET_POINTER_MODE = call("`cublasSetPointerMode`");
    public static final Work GET_DEVICE_ON_THREADS = call("`cudaGetDevice` on " + THREADS + " threads");
    public static final Work PRODUCT = call("SGEMM of 4096 with its three copies");
    public static final Work FIRST_CALL = call("From `main` to `cudaRuntimeGetVersion`");

    /** The benchmark. */
    public enum Kind {
        COPY,
        ROUTE,
        STREAMS,
        CALL
    }

    public static Work copy(Setting setting, Transfer transfer, long bytes) {
        return new Work(Kind.COPY, transfer + " (" + setting.title + ")", bytes);
    }

    public static Work route(Route route, Direction direction) {
        return new Work(Kind.ROUTE, route + " " + direction, Route.COPY_BYTES);
    }

    public static Work streams(int threads, Direction direction) {
        return new Work(Kind.STREAMS, direction.name(), (long) threads * Route.COPY_BYTES);
    }

    public static Work launch(Launches.Job job) {
        return call(
                switch (job) {
                    case KERNEL -> "`cuLaunchKernel` with 4 parameters";
                    case SAXPY -> "SAXPY of 256";
                    case SGEMM -> "SGEMM of 32";
                });
    }

    static List<Work> launches() {
        return Stream.of(Launches.Job.values()).map(Work::launch).toList();
    }

    /** How a verdict refers to it. */
    String title() {
        String words = name.toLowerCase(Locale.ROOT).replace('_', ' ');
        return switch (kind) {
            case CALL -> name;
            case ROUTE, STREAMS -> words;
            case COPY -> size(bytes) + " " + words;
        };
    }

    static String size(long bytes) {
        return bytes >= MIB ? bytes / MIB + " MiB" : bytes >= KIB ? bytes / KIB + " KiB" : bytes + " B";
    }

    private static Work call(String name) {
        return new Work(Kind.CALL, name, 0);
    }
}
