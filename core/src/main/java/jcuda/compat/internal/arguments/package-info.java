/** Takes each kind of parameter in the tables to C, and its result back. */
@NullMarked
package jcuda.compat.internal.arguments;

import org.jspecify.annotations.NullMarked;
