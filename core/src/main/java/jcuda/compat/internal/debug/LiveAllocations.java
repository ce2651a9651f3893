package jcuda.compat.internal.debug;

import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_BUFFER_ID;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverCalls;
import jcuda.compat.internal.library.NativeLibraries;
import org.jspecify.annotations.Nullable;

/** In debug mode, records who allocated what. It frees nothing. */
public final class LiveAllocations {
    private static final int FRAMES_PER_SITE = 3;
    private static final Pattern OUR_CLASSES =
            Pattern.compile("(java|jdk|com\\.sun|jcuda\\.compat)\\..*|jcuda\\.[^.]*");

    private record Site(String kind, List<String> frames) {}

    /** CUDA's own number for the allocation tells it from a later one at the same address. */
    private record Allocation(
            Site site, long bytes, long id, @Nullable DriverApi driver) {}

    private static final Map<Long, Allocation> BY_ADDRESS = new ConcurrentHashMap<>();
    private static final AtomicBoolean REPORTS_AT_EXIT = new AtomicBoolean();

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

    /** Returns what to do if the free succeeds. By then another thread may have allocated the address again. */
    static Runnable beforeFree(long address) {
        Allocation freed = BY_ADDRESS.get(address);
        return () -> BY_ADDRESS.remove(address, freed);
    }

    static void add(String kind, long address, @Nullable DriverApi driver) {
        long bytes = attributeOf(driver, address, CU_POINTER_ATTRIBUTE_RANGE_SIZE);
        if (bytes != 0) {
            long id = attributeOf(driver, address, CU_POINTER_ATTRIBUTE_BUFFER_ID);
            BY_ADDRESS.put(address, new Allocation(new Site(kind, callers()), bytes, id, driver));
            reportAtExit();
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
        return attributeOf(allocation.driver(), address, CU_POINTER_ATTRIBUTE_BUFFER_ID) != allocation.id();
    }

    private static long attributeOf(@Nullable DriverApi driver, long address, int attribute) {
        return DriverCalls.ask(driver, (api, answer) -> api.cuPointerGetAttribute(answer, attribute, address), 0);
    }

    private static boolean isOurs(String className) {
        String packageName = className.substring(0, Math.max(className.lastIndexOf('.'), 0));
        return OUR_CLASSES.matcher(className).matches()
                || NativeLibraries.ofPackage(packageName).isPresent();
    }

    private static List<String> callers() {
        return StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> !isOurs(frame.getClassName()))
                        .limit(FRAMES_PER_SITE)
                        .map(Object::toString)
                        .toList());
    }
}
