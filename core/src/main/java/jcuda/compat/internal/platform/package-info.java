/** What depends on the operating system or the JDK, and the settings and threads that the JDK gives us. */
@NullMarked
package jcuda.compat.internal.platform;

import org.jspecify.annotations.NullMarked;
