/** Compiles CUDA C++ while the program runs. Start at {@link jcuda.nvrtc.JNvrtc}. */
@NullMarked
package jcuda.nvrtc;

import org.jspecify.annotations.NullMarked;
