/** JCuda code of the kind that a project wants to test where there is no GPU. */
@NullMarked
package io.github.jcudacompat.examples.withoutgpu;

import org.jspecify.annotations.NullMarked;
