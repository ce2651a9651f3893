/** JCuda's binding of cuSOLVER. */
@NullMarked
package jcuda.jcusolver;

import org.jspecify.annotations.NullMarked;
