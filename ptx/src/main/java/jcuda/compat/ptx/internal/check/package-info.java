/**
 * Finds races, reads of memory that was never written, and divergent barriers. Where it cannot tell whether two
 * accesses are ordered, it takes them to be, so that a report means a bug.
 */
@NullMarked
package jcuda.compat.ptx.internal.check;

import org.jspecify.annotations.NullMarked;
