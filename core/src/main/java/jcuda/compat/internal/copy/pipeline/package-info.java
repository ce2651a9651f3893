/** Copies a large Java array to or from the device in blocks, through a pool of pinned memory. */
@NullMarked
package jcuda.compat.internal.copy.pipeline;

import org.jspecify.annotations.NullMarked;
