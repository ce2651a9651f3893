/** What the tables say, with every shorthand expanded. */
@NullMarked
package io.github.jcudacompat.generator.model;

import org.jspecify.annotations.NullMarked;
