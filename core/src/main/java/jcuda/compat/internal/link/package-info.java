/** The seam between Java and native code: libraries, calls in both directions, and raw memory. */
@NullMarked
package jcuda.compat.internal.link;

import org.jspecify.annotations.NullMarked;
