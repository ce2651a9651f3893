package jcuda.compat.cpu.internal.memory;

import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.util.OptionalInt;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.internal.platform.Settings;

/**
 * A limit on memory. A system that overcommits grants more than it has, and kills the process when that is used, so the
 * back end must be the one to say no.
 */
public final class Budget {
    private static final String SETTING = "jcuda.cpu.memory";
    private static final long MIB = 1 << 20;

    private final String name;
    private final long total;
    // As on a GPU, a little is never free.
    private long used = MIB / 2;

    Budget(String name, long total) {
        this.name = name;
        this.total = total;
    }

    /**
     * The bytes that the setting gives, or half of the memory of the machine or its container. A runtime without
     * {@code jdk.management} does not tell that, so there it is the heap's limit, which by default is a quarter of it.
     *
     * @throws UnsatisfiedLinkError if the setting makes no sense
     */
    public static long configured() {
        OptionalInt mebibytes = Settings.wholeNumber(SETTING, 1, "MiB");
        if (mebibytes.isPresent()) {
            return mebibytes.getAsInt() * MIB;
        }
        if (ModuleLayer.boot().findModule("jdk.management").isEmpty()) {
            return Runtime.getRuntime().maxMemory();
        }
        return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 2;
    }

    public long total() {
        return total;
    }

    public synchronized long free() {
        return total - used;
    }

    synchronized void take(long bytes) {
        if (bytes < 0 || bytes > free()) {
            throw Status.OUT_OF_MEMORY.because(
                    Long.toUnsignedString(bytes) + " bytes of " + name + " were asked for, and " + free() + " of "
                            + total + " are free. -D" + SETTING + " sets the total, in MiB");
        }
        used += bytes;
    }

    synchronized void giveBack(long bytes) {
        used -= bytes;
    }
}
