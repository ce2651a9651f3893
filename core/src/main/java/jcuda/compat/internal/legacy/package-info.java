/** What the generated legacy classes share. */
@NullMarked
package jcuda.compat.internal.legacy;

import org.jspecify.annotations.NullMarked;
