/** The geometry of a range of memory: rows, planes and overlaps. */
@NullMarked
package jcuda.compat.internal.shape;

import org.jspecify.annotations.NullMarked;
