/** Writes Java source from the model. */
@NullMarked
package io.github.jcudacompat.generator.emit;

import org.jspecify.annotations.NullMarked;
