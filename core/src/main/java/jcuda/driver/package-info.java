/** The CUDA driver API: contexts, modules, kernel launches and graphs. Start at {@link jcuda.driver.JCudaDriver}. */
@NullMarked
package jcuda.driver;

import org.jspecify.annotations.NullMarked;
