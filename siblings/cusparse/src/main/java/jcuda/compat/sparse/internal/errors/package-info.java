/** The likely causes of cuSPARSE's failures. */
@NullMarked
package jcuda.compat.sparse.internal.errors;

import org.jspecify.annotations.NullMarked;
