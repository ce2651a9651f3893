/** Holds the implementation behind each C-level interface. */
@NullMarked
package jcuda.compat.internal.backend;

import org.jspecify.annotations.NullMarked;
