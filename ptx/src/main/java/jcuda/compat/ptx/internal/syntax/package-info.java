/** Reads PTX into declarations and instructions, without regard to what an instruction means. */
@NullMarked
package jcuda.compat.ptx.internal.syntax;

import org.jspecify.annotations.NullMarked;
