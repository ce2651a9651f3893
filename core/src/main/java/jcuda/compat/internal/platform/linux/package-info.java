/** System calls of Linux. On other systems each does nothing, or answers that it cannot tell. */
@NullMarked
package jcuda.compat.internal.platform.linux;

import org.jspecify.annotations.NullMarked;
