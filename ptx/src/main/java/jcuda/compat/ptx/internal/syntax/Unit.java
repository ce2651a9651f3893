package jcuda.compat.ptx.internal.syntax;

import java.util.List;

/**
 * What one run of a compiler wrote: the text from one {@code .version} to the next.
 *
 * @param target the architecture, such as 75
 * @param variables those in global, constant and shared memory, also the ones declared in functions
 */
public record Unit(int target, List<Variable> variables, List<Routine> routines) {}
