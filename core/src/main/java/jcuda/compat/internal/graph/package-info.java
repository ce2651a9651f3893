/** Keeps Java's objects alive for as long as a graph may use them, and notices what has ended under one. */
@NullMarked
package jcuda.compat.internal.graph;

import org.jspecify.annotations.NullMarked;
