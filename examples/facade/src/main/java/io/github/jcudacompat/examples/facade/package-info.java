/** Programs that use the typed facade. The manual takes its snippets from them. */
@NullMarked
package io.github.jcudacompat.examples.facade;

import org.jspecify.annotations.NullMarked;
