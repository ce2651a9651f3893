/** The arithmetic that the JVM has no instruction for. Compiled kernels call it, with constants for the modifiers. */
@NullMarked
package jcuda.compat.ptx.internal.math;

import org.jspecify.annotations.NullMarked;
