/** Ordinary JCuda programs. They are compiled against upstream's jars and know nothing of JCuda Compat. */
@NullMarked
package io.github.jcudacompat.examples;

import org.jspecify.annotations.NullMarked;
