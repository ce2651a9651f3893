/** Converts cuSPARSE's scalars. */
@NullMarked
package jcuda.compat.sparse.internal.arguments;

import org.jspecify.annotations.NullMarked;
