package io.github.jcudacompat.generator.model;

/** The CUDA major versions, both ends included, in which a function or a field exists as declared. */
public record Majors(int since, int until) {
    /** The oldest version that is loaded. */
    public static final int OLDEST = 11;

    /** The version whose prototypes and layouts the C-level interfaces present, whichever is loaded. */
    public static final int PRESENTED = 12;

    /** The newest version that the tables describe. */
    public static final int NEWEST = 13;

    public boolean include(int major) {
        return since <= major && major <= until;
    }
}
