package jcuda.compat.cpu.internal.kernel;

import java.util.HashSet;
import java.util.Set;

/** Prints each bug once, though a kernel that has it may be launched a million times. */
final class PrintedFindings {
    private static final int MOST = 1000;
    private static final Set<String> PRINTED = new HashSet<>();

    private PrintedFindings() {}

    static synchronized void printOnce(String finding) {
        if (PRINTED.size() < MOST && PRINTED.add(finding)) {
            System.err.println("JCuda Compat: " + finding);
            if (PRINTED.size() == MOST) {
                System.err.println("JCuda Compat: those were " + MOST + " bugs in kernels. No more are printed.");
            }
        }
    }
}
