package jcuda.compat.internal.backend;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_BUFFER_ID;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** In debug mode, records who allocated what. It frees nothing. */
public final class LiveAllocations {
    private static final int FRAMES_PER_SITE = 3;
    private static final Pattern OUR_CLASSES =
            Pattern.compile("(java|jdk|com\\.sun|jcuda\\.compat)\\..*|jcuda\\.((runtime|driver|jcublas)\\.)?[^.]*");

    /** The kind of memory that each function allocates. It gives the address through its first argument. */
    private static final Map<String, String> ALLOCATORS = Stream.of(
                    "device cudaMalloc cudaMallocPitch cudaMalloc3D cuMemAlloc_v2 cuMemAllocPitch_v2",
                    "device cuMemAllocAsync cuMemAllocFromPoolAsync cublasAlloc",
                    "pinned cudaMallocHost cudaHostAlloc cuMemAllocHost_v2 cuMemHostAlloc",
                    "managed cudaMallocManaged cuMemAllocManaged")
            .map(row -> List.of(row.split(" ", -1)))
            .flatMap(row -> row.stream().skip(1).map(function -> Map.entry(function, row.get(0))))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Set<String> FREERS =
            Set.of("cudaFree", "cudaFreeHost", "cuMemFree_v2", "cuMemFreeHost", "cuMemFreeAsync", "cublasFree");

    private record Site(String kind, List<String> frames) {}

    /** CUDA's own number for the allocation tells it from a later one at the same address. */
    private record Allocation(Site site, long bytes, long id) {}

    private static final Map<Long, Allocation> BY_ADDRESS = new ConcurrentHashMap<>();
    private static final AtomicBoolean REPORTS_AT_EXIT = new AtomicBoolean();
    /** What this thread's call is about to free. Another thread may have the address again before that call returns. */
    private static final ThreadLocal<@Nullable Allocation> BEING_FREED = new ThreadLocal<>();

    private LiveAllocations() {}

    /** The allocations by call site, with the most bytes first. */
    public static String report() {
        // The end of a context frees its memory without a call of its own.
        BY_ADDRESS.entrySet().removeIf(entry -> hasEnded(entry.getKey(), entry.getValue()));
        Map<Site, LongSummaryStatistics> bySite = BY_ADDRESS.values().stream()
                .collect(Collectors.groupingBy(Allocation::site, Collectors.summarizingLong(Allocation::bytes)));
        StringBuilder text = new StringBuilder("Live CUDA allocations:" + (bySite.isEmpty() ? " none" : ""));
        bySite.entrySet().stream()
                .sorted(Comparator.comparingLong(site -> -site.getValue().getSum()))
                .forEach(site -> {
                    text.append(String.format(
                            Locale.ROOT,
                            "%n  %,d bytes of %s memory in %,d allocation%s",
                            site.getValue().getSum(),
                            site.getKey().kind(),
                            site.getValue().getCount(),
                            site.getValue().getCount() == 1 ? "" : "s"));
                    site.getKey().frames().forEach(frame -> text.append(String.format("%n    at %s", frame)));
                });
        return text.toString();
    }

    static void beforeCall(String function, List<Object> arguments) {
        if (FREERS.contains(function)) {
            BEING_FREED.set(BY_ADDRESS.get(arguments.get(0)));
        }
    }

    static void afterSuccess(String function, List<Object> arguments) {
        String kind = ALLOCATORS.get(function);
        if (FREERS.contains(function)) {
            BY_ADDRESS.remove(arguments.get(0), BEING_FREED.get());
            BEING_FREED.remove();
        } else if (kind != null) {
            long address = memory().getLong((long) arguments.get(function.equals("cublasAlloc") ? 2 : 0));
            long bytes = Queries.attributeOf(address, CU_POINTER_ATTRIBUTE_RANGE_SIZE);
            if (bytes != 0) {
                long id = Queries.attributeOf(address, CU_POINTER_ATTRIBUTE_BUFFER_ID);
                BY_ADDRESS.put(address, new Allocation(new Site(kind, callers()), bytes, id));
                reportAtExit();
            }
        }
    }

    private static void reportAtExit() {
        try {
            if (!REPORTS_AT_EXIT.getAndSet(true)) {
                Runtime.getRuntime().addShutdownHook(new Thread(() -> System.err.println(report()), "jcuda-debug"));
            }
        } catch (IllegalStateException ignored) {
            // The JVM is already exiting, and the allocation is a shutdown hook's own.
        }
    }

    private static boolean hasEnded(long address, Allocation allocation) {
        return Queries.attributeOf(address, CU_POINTER_ATTRIBUTE_BUFFER_ID) != allocation.id();
    }

    private static List<String> callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame ->
                                !OUR_CLASSES.matcher(frame.getClassName()).matches())
                        .limit(FRAMES_PER_SITE)
                        .map(Object::toString)
                        .toList());
    }
}
