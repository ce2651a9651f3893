/** The form between PTX and bytecode: statements on typed registers, with the JVM's operations. */
@NullMarked
package jcuda.compat.ptx.internal.ir;

import org.jspecify.annotations.NullMarked;
