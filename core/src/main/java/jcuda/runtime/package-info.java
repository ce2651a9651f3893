/** The CUDA runtime API. Start at {@link jcuda.runtime.JCuda}. */
@NullMarked
package jcuda.runtime;

import org.jspecify.annotations.NullMarked;
