/** Why a call failed or was rejected, in words for the user. */
@NullMarked
package jcuda.compat.internal.errors;

import org.jspecify.annotations.NullMarked;
