/** A program on nd4j 0.4, whose jar is used as it was published in 2015. */
@NullMarked
package io.github.jcudacompat.examples.nd4j;

import org.jspecify.annotations.NullMarked;
