/** How a call of a C-level interface finds the method that does its work, and how that method refuses it. */
@NullMarked
package jcuda.compat.cpu.internal.dispatch;

import org.jspecify.annotations.NullMarked;
