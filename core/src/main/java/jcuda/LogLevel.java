package jcuda;

/** How much a library prints, from least to most. Sibling libraries pass the ordinals to their natives. */
public enum LogLevel {
    LOG_QUIET,
    LOG_ERROR,
    LOG_WARNING,
    LOG_INFO,
    LOG_DEBUG,
    LOG_TRACE,
    LOG_DEBUGTRACE
}
