/** What we need to know about streams, and the lock that keeps a copy of several calls together. */
@NullMarked
package jcuda.compat.internal.stream;

import org.jspecify.annotations.NullMarked;
