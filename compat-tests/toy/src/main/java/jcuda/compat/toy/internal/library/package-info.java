/** The description of the library. */
@NullMarked
package jcuda.compat.toy.internal.library;

import org.jspecify.annotations.NullMarked;
