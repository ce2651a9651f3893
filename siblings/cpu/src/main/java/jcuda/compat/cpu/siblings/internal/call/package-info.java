/** What the functions of these libraries share: handles, element types, and access to device memory. */
@NullMarked
package jcuda.compat.cpu.siblings.internal.call;

import org.jspecify.annotations.NullMarked;
