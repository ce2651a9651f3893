/** The functions of graphs and of stream capture, and executable graphs. */
@NullMarked
package jcuda.compat.cpu.internal.graph;

import org.jspecify.annotations.NullMarked;
