/** Compiles PTX to machine code without a GPU. Start at {@link jcuda.nvptxcompiler.JNvPTXCompiler}. */
@NullMarked
package jcuda.nvptxcompiler;

import org.jspecify.annotations.NullMarked;
