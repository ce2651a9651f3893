/** The likely causes of cuSOLVER's failures. */
@NullMarked
package jcuda.compat.solver.internal.errors;

import org.jspecify.annotations.NullMarked;
