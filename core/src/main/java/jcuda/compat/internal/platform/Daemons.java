package jcuda.compat.internal.platform;

/** Makes our threads. They do not keep the JVM alive, and inherit nothing from their creator. */
public final class Daemons {
    private Daemons() {}

    public static Thread create(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    }
}
