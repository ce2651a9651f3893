/** Knows which of CUDA's objects still exist, and keeps Java's objects alive while CUDA may use them. */
@NullMarked
package jcuda.compat.internal.lifetime;

import org.jspecify.annotations.NullMarked;
