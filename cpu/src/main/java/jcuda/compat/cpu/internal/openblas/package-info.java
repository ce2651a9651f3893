/** Loads and calls OpenBLAS. */
@NullMarked
package jcuda.compat.cpu.internal.openblas;

import org.jspecify.annotations.NullMarked;
