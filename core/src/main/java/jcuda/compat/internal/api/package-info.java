/** The C-level interfaces and struct layouts, all generated from the tables. */
@NullMarked
package jcuda.compat.internal.api;

import org.jspecify.annotations.NullMarked;
