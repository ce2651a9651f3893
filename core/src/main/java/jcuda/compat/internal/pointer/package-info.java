/** What a {@code Pointer} or a handle stands for, and whether that can be used. */
@NullMarked
package jcuda.compat.internal.pointer;

import org.jspecify.annotations.NullMarked;
