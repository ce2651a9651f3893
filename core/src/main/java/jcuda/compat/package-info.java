/**
 * A typed API for CUDA, which legacy code can move to one line at a time. Start at {@link jcuda.compat.Device}.
 *
 * <p>Failures always throw. Every object works from any thread, and leaves that thread's current device as it was.
 */
@NullMarked
package jcuda.compat;

import org.jspecify.annotations.NullMarked;
