/** The same work, written for each binding as its users would write it. */
@NullMarked
package io.github.jcudacompat.benchmarks.contenders;

import org.jspecify.annotations.NullMarked;
