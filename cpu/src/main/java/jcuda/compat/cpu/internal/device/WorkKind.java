package jcuda.compat.cpu.internal.device;

/** What a piece of work does, which decides the thread that it runs on. */
public enum WorkKind {
    /** It ends by itself, so it may run on the caller's thread. */
    COMPUTATION,
    /** It is the program's own code, which may wait for anything. */
    HOST_FUNCTION,
    /** It may wait for a value in memory or for the clock, and must block no other stream. */
    WAIT
}
