/** The entry point of the generator. The table language is described in {@code docs/internals/tables.md}. */
@NullMarked
package io.github.jcudacompat.generator;

import org.jspecify.annotations.NullMarked;
