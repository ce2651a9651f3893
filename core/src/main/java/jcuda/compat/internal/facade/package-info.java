/** What the facade's resources are made of: their ownership, the context that their calls run in, and their errors. */
@NullMarked
package jcuda.compat.internal.facade;

import org.jspecify.annotations.NullMarked;
