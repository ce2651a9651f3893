/** Where PTX comes from, places in it, and what can be wrong with it. */
@NullMarked
package jcuda.compat.ptx.internal.source;

import org.jspecify.annotations.NullMarked;
