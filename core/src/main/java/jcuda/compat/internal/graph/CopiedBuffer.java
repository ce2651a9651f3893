package jcuda.compat.internal.graph;

import java.nio.Buffer;
import org.jspecify.annotations.Nullable;

/**
 * A direct buffer that a graph copies from or to.
 *
 * @param refill what must run before each launch, if the buffer stands in for a Java array that is copied from
 */
public record CopiedBuffer(Buffer buffer, @Nullable Runnable refill) {}
