/** What a launch is given, and how it fails. The user of this module implements the interfaces. */
@NullMarked
package jcuda.compat.ptx.internal.device;

import org.jspecify.annotations.NullMarked;
