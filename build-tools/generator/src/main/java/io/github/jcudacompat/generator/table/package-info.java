/** Reads the tables into the model. */
@NullMarked
package io.github.jcudacompat.generator.table;

import org.jspecify.annotations.NullMarked;
