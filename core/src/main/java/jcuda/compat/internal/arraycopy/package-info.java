/** Moves bytes between Java arrays and native memory, on several threads if that pays. It never calls CUDA. */
@NullMarked
package jcuda.compat.internal.arraycopy;

import org.jspecify.annotations.NullMarked;
