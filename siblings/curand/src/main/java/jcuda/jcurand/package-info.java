/** JCuda's binding of cuRAND. */
@NullMarked
package jcuda.jcurand;

import org.jspecify.annotations.NullMarked;
