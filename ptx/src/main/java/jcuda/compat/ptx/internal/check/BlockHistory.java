package jcuda.compat.ptx.internal.check;

/** What must be known of a block after it has ended, to judge its accesses to global memory. */
final class BlockHistory {
    final long number;

    /** Its writes before this time were followed by a fence, and that by a strong write which others can wait for. */
    long released;

    /** The time of its last strong write. Reads need no fence to be over by then. */
    long signalled;

    BlockHistory(long number) {
        this.number = number;
    }
}
