package jcuda.compat.internal.platform;

/** Makes our threads. They do not keep the JVM alive, and inherit nothing from their creator. */
public final class Daemons {
    private Daemons() {}

    public static Thread create(String name, Runnable work) {
        return create(name, work, 0);
    }

    /** With a stack of this size, or of the JVM's default for 0. */
    public static Thread create(String name, Runnable work, long stackBytes) {
        Thread thread = new Thread(null, work, name, stackBytes, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    }
}
