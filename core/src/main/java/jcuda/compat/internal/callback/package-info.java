/** Lets CUDA call Java, up to the end of the process. */
@NullMarked
package jcuda.compat.internal.callback;

import org.jspecify.annotations.NullMarked;
