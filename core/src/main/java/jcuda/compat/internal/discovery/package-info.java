/** Finds and loads one consistent set of NVIDIA's libraries. */
@NullMarked
package jcuda.compat.internal.discovery;

import org.jspecify.annotations.NullMarked;
