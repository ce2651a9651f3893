/** Every allocation, and the checks that keep a call inside one. */
@NullMarked
package jcuda.compat.cpu.internal.memory;

import org.jspecify.annotations.NullMarked;
