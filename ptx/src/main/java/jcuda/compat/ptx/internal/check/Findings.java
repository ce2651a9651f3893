package jcuda.compat.ptx.internal.check;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import jcuda.compat.ptx.internal.device.Device;
import jcuda.compat.ptx.internal.device.Launch;
import jcuda.compat.ptx.internal.ir.Site;
import jcuda.compat.ptx.internal.source.Location;

/** Words the reports of a launch. Each line of code, or pair of lines, is reported once. */
final class Findings {
    /** Who made an access. */
    record Access(Site site, long block, int thread) {}

    private final String kernel;
    private final Launch launch;
    private final Device device;

    /** Naming a line takes long, so the lines of PTX are tried first. */
    private final Set<List<Object>> seen = new HashSet<>();

    private boolean closed;

    Findings(String kernel, Launch launch, Device device) {
        this.kernel = kernel;
        this.launch = launch;
        this.device = device;
    }

    /** Drops all later reports. */
    void close() {
        closed = true;
    }

    void race(Access first, Access second, Shadow shadow, long address) {
        String title = "Race in " + (shadow.region == null ? "shared" : "global") + " memory";
        if (isNew(title, first.site().location(), second.site().location())) {
            report(title, ", at " + shadow.describe(address), describe(first), describe(second));
        }
    }

    void neverWritten(Access read, Shadow shadow, long address) {
        String title = "Read of memory never written";
        if (isNew(title, read.site().location(), read.site().location())) {
            report(title, ", at " + shadow.describe(address), describe(read));
        }
    }

    void divergence(long block, int thread, Location barrier, int other, String whatOtherDoes, Location place) {
        String title = "Divergent barrier";
        if (isNew(title, barrier, place)) {
            report(
                    title,
                    "",
                    barrier + ": " + who(block, thread) + " waits at a barrier",
                    place + ": " + who(block, other) + " " + whatOtherDoes);
        }
    }

    void wrongMask(long block, int thread, Location location) {
        String title = "Divergent barrier of a warp";
        if (isNew(title, location, location)) {
            report(title, "", location + ": the mask of " + who(block, thread) + " names lanes that never come");
        }
    }

    private boolean isNew(String title, Location first, Location second) {
        if (closed || !seen.add(List.of(title, first.ptxLine(), second.ptxLine()))) {
            return false;
        }
        return seen.add(List.of(title, new HashSet<>(List.of(first.toString(), second.toString()))));
    }

    private void report(String title, String place, String... sides) {
        device.report(title + ", in kernel " + kernel + place + ":\n  " + String.join("\n  ", sides));
    }

    private String describe(Access access) {
        return access.site().location() + ": " + access.site().describe() + " by "
                + who(access.block(), access.thread());
    }

    private String who(long block, int thread) {
        return "thread " + launch.block().coordinatesOf(thread) + " of block "
                + launch.grid().coordinatesOf(block);
    }
}
