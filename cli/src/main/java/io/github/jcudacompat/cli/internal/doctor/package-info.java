/** {@code jcuda-compat doctor}: examines this machine's CUDA installation. */
@NullMarked
package io.github.jcudacompat.cli.internal.doctor;

import org.jspecify.annotations.NullMarked;
