/**
 * Runs a launch. One Java thread runs a block: it takes a segment, runs it for all of the block's threads that stand at
 * its entry, and goes on with those that are then furthest behind.
 */
@NullMarked
package jcuda.compat.ptx.internal.grid;

import org.jspecify.annotations.NullMarked;
