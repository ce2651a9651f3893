package jcuda.compat.ptx.internal.syntax;

/** An element of a function's body. */
public sealed interface Line permits Instruction, Target {}
