/** {@code jcuda-compat check}: reads an application's classes, without running them, and says what the swap needs. */
@NullMarked
package io.github.jcudacompat.cli.internal.check;

import org.jspecify.annotations.NullMarked;
