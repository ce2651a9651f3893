/** The device's contexts, streams, events and graphs, and the order in which work runs. */
@NullMarked
package jcuda.compat.cpu.internal.device;

import org.jspecify.annotations.NullMarked;
