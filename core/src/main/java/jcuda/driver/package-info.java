/** The driver API's handles that the runtime's handles convert from. */
@NullMarked
package jcuda.driver;

import org.jspecify.annotations.NullMarked;
