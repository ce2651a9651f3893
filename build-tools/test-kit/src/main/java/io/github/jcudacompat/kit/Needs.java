package io.github.jcudacompat.kit;

import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.File;
import java.util.stream.Stream;
import jcuda.nvrtc.JNvrtc;
import org.junit.jupiter.api.Assumptions;

/** Skips a test, aloud, on a machine that lacks something. With {@code jcuda.test.complete} it fails instead. */
public final class Needs {
    private Needs() {}

    public static void that(boolean present, String what) {
        if (!present) {
            assertFalse(Boolean.getBoolean("jcuda.test.complete"), "The test needs " + what);
            System.out.println("Skipping a test that needs " + what);
            Assumptions.abort("needs " + what);
        }
    }

    public static void linuxOnX86() {
        that(
                System.getProperty("os.name").equals("Linux")
                        && System.getProperty("os.arch").equals("amd64"),
                "Linux on x86-64");
    }

    /** For a test that compiles CUDA C++. */
    public static void nvrtc() {
        try {
            JNvrtc.nvrtcVersion(new int[1], new int[1]);
        } catch (UnsatisfiedLinkError missing) {
            that(false, "NVRTC: run scripts/install-cuda-headers");
        }
    }

    public static void program(String name) {
        that(
                Stream.of(System.getenv("PATH").split(File.pathSeparator))
                        .anyMatch(folder -> new File(folder, name).canExecute()),
                name + " on the PATH");
    }
}
