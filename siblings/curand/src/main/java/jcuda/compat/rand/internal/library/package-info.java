/** What shared code needs to know about cuRAND. */
@NullMarked
package jcuda.compat.rand.internal.library;

import org.jspecify.annotations.NullMarked;
