/** The Maven plugin that swaps JCuda's artifacts for ours. Only Maven calls it. */
@NullMarked
package io.github.jcudacompat.maven;

import org.jspecify.annotations.NullMarked;
