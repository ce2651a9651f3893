/** Runs PTX on the CPU, by compiling it to JVM bytecode. It knows nothing of JCuda. */
@NullMarked
package jcuda.compat.ptx.internal;

import org.jspecify.annotations.NullMarked;
