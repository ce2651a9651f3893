/** The likely causes of cuRAND's failures. */
@NullMarked
package jcuda.compat.rand.internal.errors;

import org.jspecify.annotations.NullMarked;
