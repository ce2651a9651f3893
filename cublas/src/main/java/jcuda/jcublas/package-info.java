/** cuBLAS. Start at {@link jcuda.jcublas.JCublas2}. */
@NullMarked
package jcuda.jcublas;

import org.jspecify.annotations.NullMarked;
