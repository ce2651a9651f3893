package jcuda.compat.cpu.internal.memory;

import jcuda.compat.internal.debug.DebugMode;
import jcuda.compat.internal.platform.Settings;

/** Whether launches look for races, reads of memory that was never written, and divergent barriers. */
public enum Checking {
    OFF,
    /** What they find is printed. */
    REPORTING,
    /** What they find also makes them fail. */
    STRICT;

    /**
     * What the settings ask for.
     *
     * @throws UnsatisfiedLinkError if they make no sense
     */
    public static Checking configured() {
        if (Settings.isOn("jcuda.cpu.strict")) {
            return STRICT;
        }
        return DebugMode.isOn() ? REPORTING : OFF;
    }
}
