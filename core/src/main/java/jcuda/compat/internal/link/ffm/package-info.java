/** The linker for JDK 22 and later. No other package may name a {@code java.lang.foreign} type. */
@NullMarked
package jcuda.compat.internal.link.ffm;

import org.jspecify.annotations.NullMarked;
