/** Where the data of a plan lies. */
@NullMarked
package jcuda.compat.fft.internal.arguments;

import org.jspecify.annotations.NullMarked;
