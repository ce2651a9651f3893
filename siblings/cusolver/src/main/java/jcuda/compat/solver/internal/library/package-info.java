/** What shared code needs to know about cuSOLVER. */
@NullMarked
package jcuda.compat.solver.internal.library;

import org.jspecify.annotations.NullMarked;
