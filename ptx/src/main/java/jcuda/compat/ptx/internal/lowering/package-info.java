/** Gives each instruction its meaning, as statements. It is here that a faulty instruction is found. */
@NullMarked
package jcuda.compat.ptx.internal.lowering;

import org.jspecify.annotations.NullMarked;
