/** Which of CUDA's objects and allocations exist, and what happens when one ends. */
@NullMarked
package jcuda.compat.internal.lifetime;

import org.jspecify.annotations.NullMarked;
