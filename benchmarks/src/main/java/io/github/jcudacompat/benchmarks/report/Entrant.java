package io.github.jcudacompat.benchmarks.report;

/** Whose figure it is. */
public enum Entrant {
    LEGACY("Legacy API"),
    FACADE("Facade"),
    UPSTREAM("JCuda"),
    JAVACPP("JavaCPP"),
    C("C");

    final String title;

    Entrant(String title) {
        this.title = title;
    }
}
