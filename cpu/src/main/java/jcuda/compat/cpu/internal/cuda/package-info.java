/** The bodies of the runtime's and the driver's functions. Their statuses are those of a GPU. */
@NullMarked
package jcuda.compat.cpu.internal.cuda;

import org.jspecify.annotations.NullMarked;
