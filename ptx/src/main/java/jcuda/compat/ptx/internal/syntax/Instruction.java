package jcuda.compat.ptx.internal.syntax;

import java.util.List;
import jcuda.compat.ptx.internal.source.Location;
import org.jspecify.annotations.Nullable;

/**
 * An instruction as it was written.
 *
 * @param name the opcode with its modifiers
 * @param guard the predicate, which may be negated
 */
public record Instruction(String name, @Nullable Operand guard, List<Operand> operands, Scope scope, Location location)
        implements Line {}
