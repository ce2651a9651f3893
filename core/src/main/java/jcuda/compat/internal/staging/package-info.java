/** Moves the contents of Java arrays to and from native memory and the device. */
@NullMarked
package jcuda.compat.internal.staging;

import org.jspecify.annotations.NullMarked;
