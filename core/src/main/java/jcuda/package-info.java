/** The types that all of JCuda's libraries share, above all {@link jcuda.Pointer}. */
@NullMarked
package jcuda;

import org.jspecify.annotations.NullMarked;
