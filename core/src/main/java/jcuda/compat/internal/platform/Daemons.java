package jcuda.compat.internal.platform;

/** Makes our threads. They hold up no exit, and keep nothing of the thread that happened to start them. */
public final class Daemons {
    private Daemons() {}

    public static Thread create(String name, Runnable work) {
        Thread thread = new Thread(null, work, name, 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(null);
        return thread;
    }
}
