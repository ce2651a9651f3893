/** Checks both ends of a call that copies memory, and chooses the copy's path. */
@NullMarked
package jcuda.compat.internal.copy;

import org.jspecify.annotations.NullMarked;
