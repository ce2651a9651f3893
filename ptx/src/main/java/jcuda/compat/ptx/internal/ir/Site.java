package jcuda.compat.ptx.internal.ir;

import jcuda.compat.ptx.internal.source.Location;
import jcuda.compat.ptx.internal.syntax.Space;
import jcuda.compat.ptx.internal.syntax.Type;
import org.jspecify.annotations.Nullable;

/**
 * A place in the code that accesses memory. An instruction on a vector has one for each element.
 *
 * @param number its place in its function's list
 * @param space {@code PARAM} stands for a kernel's parameters. Those of calls lie in local memory
 * @param offset what is added to the address in the register
 * @param alignment that of the whole vector for its first element, and else the element's
 * @param atomic what an atomic access does
 */
public record Site(
        int number,
        Location location,
        Space space,
        long offset,
        int bytes,
        int alignment,
        boolean writes,
        Site.Order order,
        Site.@Nullable Atomic atomic,
        boolean startsInstruction) {
    /** How an access relates to those of other threads. All but the first are what PTX calls strong. */
    public enum Order {
        WEAK,
        VOLATILE,
        RELAXED
    }

    /** An operation of {@code atom} or {@code red}. */
    public record Atomic(AtomicOperation operation, Type type) {}

    public boolean isStrong() {
        return order != Order.WEAK;
    }

    public Site at(Location other) {
        return new Site(number, other, space, offset, bytes, alignment, writes, order, atomic, startsInstruction);
    }

    /** Such as "read of 4 bytes". */
    public String describe() {
        int size = startsInstruction ? alignment : bytes;
        return (atomic != null ? "atomic update" : writes ? "write" : "read") + " of " + size
                + (size == 1 ? " byte" : " bytes");
    }
}
