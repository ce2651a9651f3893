/** The device's contexts, streams and events, and the order in which work runs. */
@NullMarked
package jcuda.compat.cpu.internal.device;

import org.jspecify.annotations.NullMarked;
