/** Converts and checks the arguments that are particular to cuSOLVER. */
@NullMarked
package jcuda.compat.solver.internal.arguments;

import org.jspecify.annotations.NullMarked;
