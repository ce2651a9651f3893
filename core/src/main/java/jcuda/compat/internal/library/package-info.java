/** Describes each of NVIDIA's libraries as data, so that shared code need not know one by name. */
@NullMarked
package jcuda.compat.internal.library;

import org.jspecify.annotations.NullMarked;
