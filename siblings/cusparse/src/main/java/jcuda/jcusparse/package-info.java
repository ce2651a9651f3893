/** JCuda's binding of cuSPARSE. */
@NullMarked
package jcuda.jcusparse;

import org.jspecify.annotations.NullMarked;
