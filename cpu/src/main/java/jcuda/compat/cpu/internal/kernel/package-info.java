/** Modules and launches. The module {@code ptx} compiles and runs the kernels. */
@NullMarked
package jcuda.compat.cpu.internal.kernel;

import org.jspecify.annotations.NullMarked;
