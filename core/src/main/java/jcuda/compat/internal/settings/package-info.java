/** Reads what users set, for any layer. */
@NullMarked
package jcuda.compat.internal.settings;

import org.jspecify.annotations.NullMarked;
