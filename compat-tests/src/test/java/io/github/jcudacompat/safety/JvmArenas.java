package io.github.jcudacompat.safety;

import java.lang.management.ManagementFactory;
import java.util.regex.Pattern;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * The JVM's own working memory, which it gets from {@code malloc}. Compiling one method can take 10 MiB of it, and that
 * is given back only seconds later.
 */
final class JvmArenas {
    /** The chunks that an arena has, and those that wait for the next. */
    private static final Pattern CHUNKS = Pattern.compile("(?:\\(arena=|Arena Chunk \\(reserved=)(\\d+)");

    private JvmArenas() {}

    static long bytes() throws JMException {
        String summary = (String) ManagementFactory.getPlatformMBeanServer()
                .invoke(
                        new ObjectName("com.sun.management:type=DiagnosticCommand"),
                        "vmNativeMemory",
                        new Object[] {new String[] {"summary", "scale=1"}},
                        new String[] {String[].class.getName()});
        return CHUNKS.matcher(summary)
                .results()
                .map(chunks -> Long.valueOf(chunks.group(1)))
                .reduce(Long::sum)
                .orElseThrow(() -> new IllegalStateException("Run with -XX:NativeMemoryTracking=summary"));
    }
}
