package jcuda.compat.internal.platform;

/** The operating system, the processor and the JDK. Nothing else reads their system properties to make a decision. */
public final class Platform {
    private static final String OS = System.getProperty("os.name", "");

    public static final boolean LINUX = OS.equals("Linux");
    public static final boolean WINDOWS = OS.startsWith("Windows");
    public static final boolean MAC = OS.startsWith("Mac");
    public static final boolean ARM = "aarch64".equals(System.getProperty("os.arch"));

    public static final boolean HAS_VIRTUAL_THREADS = Runtime.version().feature() >= 21;

    /** JDK 21 has a preview of the foreign function API under the same names, so the version decides. */
    public static final boolean HAS_FFM = Runtime.version().feature() >= 22;

    private Platform() {}
}
