/** Joins the units of a module, and gives its variables and functions their addresses. */
@NullMarked
package jcuda.compat.ptx.internal.link;

import org.jspecify.annotations.NullMarked;
