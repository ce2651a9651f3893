/** What shared code needs to know about cuSPARSE. */
@NullMarked
package jcuda.compat.sparse.internal.library;

import org.jspecify.annotations.NullMarked;
