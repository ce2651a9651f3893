/** The linker for JDK 17 to 21. No other package may name a JNA type. */
@NullMarked
package jcuda.compat.internal.link.jna;

import org.jspecify.annotations.NullMarked;
