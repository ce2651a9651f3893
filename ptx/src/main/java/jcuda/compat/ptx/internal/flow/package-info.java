/** Cuts a function into segments, each of which a thread runs without stopping, and finds what they share. */
@NullMarked
package jcuda.compat.ptx.internal.flow;

import org.jspecify.annotations.NullMarked;
