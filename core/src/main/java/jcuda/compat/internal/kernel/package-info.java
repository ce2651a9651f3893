/** Modules and kernels: their images, their parameters, and the arguments of a launch. */
@NullMarked
package jcuda.compat.internal.kernel;

import org.jspecify.annotations.NullMarked;
