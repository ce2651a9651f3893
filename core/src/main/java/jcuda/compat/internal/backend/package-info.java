/** Holds the implementation of each C-level interface that is in use, and asks it our own questions. */
@NullMarked
package jcuda.compat.internal.backend;

import org.jspecify.annotations.NullMarked;
