/** cuSPARSE on the CPU. */
@NullMarked
package jcuda.compat.cpu.siblings.internal.sparse;

import org.jspecify.annotations.NullMarked;
