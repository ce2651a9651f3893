/** The {@code jcuda-compat} command. Its commands and flags are public; these classes are not. */
@NullMarked
package io.github.jcudacompat.cli.internal;

import org.jspecify.annotations.NullMarked;
