/** The C-level interfaces implemented by NVIDIA's libraries. Differences between CUDA versions end here. */
@NullMarked
package jcuda.compat.internal.nvidia;

import org.jspecify.annotations.NullMarked;
