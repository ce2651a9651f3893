/** Turns Java objects into checked C arguments, and results back. */
@NullMarked
package jcuda.compat.internal.marshal;

import org.jspecify.annotations.NullMarked;
