/** Writes each segment as a class with one method. */
@NullMarked
package jcuda.compat.ptx.internal.bytecode;

import org.jspecify.annotations.NullMarked;
