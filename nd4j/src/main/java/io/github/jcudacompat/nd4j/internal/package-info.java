/** A back end for old nd4j, which finds it as a service. Nothing here is for applications to call. */
@NullMarked
package io.github.jcudacompat.nd4j.internal;

import org.jspecify.annotations.NullMarked;
