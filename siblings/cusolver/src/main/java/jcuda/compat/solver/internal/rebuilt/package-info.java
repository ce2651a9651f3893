/** The functions that CUDA 13 has dropped, on their successors. */
@NullMarked
package jcuda.compat.solver.internal.rebuilt;

import org.jspecify.annotations.NullMarked;
