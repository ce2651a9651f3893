/** The back end that {@code -Djcuda.backend=cpu} selects. */
@NullMarked
package jcuda.compat.cpu.internal;

import org.jspecify.annotations.NullMarked;
