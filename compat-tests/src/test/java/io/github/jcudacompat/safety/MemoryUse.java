package io.github.jcudacompat.safety;

import java.io.IOException;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * What the process holds, after a garbage collection.
 *
 * @param codeBytes the classes, and what the JVM has compiled
 * @param residentBytes all of its memory, or 0 where the system does not tell
 */
record MemoryUse(long heapBytes, long codeBytes, long directBytes, long residentBytes, int threads) {
    static MemoryUse now() {
        System.gc();
        long direct = ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
        return new MemoryUse(
                ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed(),
                ManagementFactory.getMemoryMXBean().getNonHeapMemoryUsage().getCommitted(),
                direct,
                resident(),
                ManagementFactory.getThreadMXBean().getThreadCount());
    }

    private static long resident() {
        try (Stream<String> lines = Files.lines(Path.of("/proc/self/status"))) {
            return lines.filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException notLinux) {
            return 0;
        }
    }
}
