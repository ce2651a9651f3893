/** Debug mode, which watches the calls of the C-level interfaces. */
@NullMarked
package jcuda.compat.internal.debug;

import org.jspecify.annotations.NullMarked;
