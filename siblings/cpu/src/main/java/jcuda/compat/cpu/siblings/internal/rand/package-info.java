/** cuRAND on the CPU. */
@NullMarked
package jcuda.compat.cpu.siblings.internal.rand;

import org.jspecify.annotations.NullMarked;
