/** The functions that CUDA has dropped, on the generic API that has taken their place. */
@NullMarked
package jcuda.compat.sparse.internal.rebuilt;

import org.jspecify.annotations.NullMarked;
