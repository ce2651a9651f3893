package jcuda.compat.ptx.internal.grid;

/** The threads of a block that stand at one entry of one frame. */
final class Group {
    final Frame frame;
    final Entry entry;

    /** Those that the entry's stop has yet to serve. */
    final Warps waiting;

    /** Those that can run its segment. */
    final Warps ready;

    boolean listed;

    Group(Frame frame, Entry entry, int warps) {
        this.frame = frame;
        this.entry = entry;
        this.waiting = new Warps(warps);
        this.ready = new Warps(warps);
    }

    boolean isEmpty() {
        return (waiting.occupied() | ready.occupied()) == 0;
    }

    /** A callee has to end before its caller goes on, so it is behind. */
    boolean isBehind(Group other) {
        return frame.depth != other.frame.depth
                ? frame.depth > other.frame.depth
                : entry.block.order() < other.entry.block.order();
    }

    void release(int warp, int lanes) {
        ready.add(warp, waiting.lanesOf(warp) & lanes);
        waiting.remove(warp, lanes);
    }
}
