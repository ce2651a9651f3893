package jcuda.compat.internal.facade;

import jcuda.compat.internal.link.Frame;
import org.jspecify.annotations.Nullable;

/**
 * A stream that work goes to.
 *
 * @param resource null for the default stream, and for one that legacy code has given to a library
 */
public record StreamHandle(long value, @Nullable Resource resource) {
    public static final StreamHandle DEFAULT = new StreamHandle(0, null);

    /** Under this handle each thread has another stream. */
    private static final long PER_THREAD = 2;

    /** Whether its value is certain to mean the same stream as before. */
    boolean isStillTheSame() {
        return value == 0 || (value != PER_THREAD && resource != null && resource.isOpen());
    }

    /** Keeps it from being destroyed until the frame closes, and returns whether it is still the same. */
    boolean tryUse(Frame frame) {
        if (resource != null) {
            resource.retain(frame);
        }
        return isStillTheSame();
    }
}
