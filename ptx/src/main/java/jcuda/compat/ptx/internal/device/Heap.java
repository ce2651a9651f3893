package jcuda.compat.ptx.internal.device;

import java.nio.ByteBuffer;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The memory of a context from which kernels {@code malloc}. Each piece is a region with bounds of its own. */
public final class Heap {
    private static final int ALIGNMENT = 16;

    /** What one {@code malloc} gave. */
    public final class Piece implements Region {
        private final long offset;
        private final long bytes;
        private @Nullable WrittenBytes written;
        private volatile boolean freed;

        private Piece(long offset, long bytes) {
            this.offset = offset;
            this.bytes = bytes;
        }

        @Override
        public long address() {
            return whole.address() + offset;
        }

        @Override
        public long bytes() {
            return bytes;
        }

        @Override
        public ByteBuffer view(long start, int length) {
            return whole.view(offset + start, length);
        }

        @Override
        public synchronized @Nullable WrittenBytes written() {
            if (written == null && whole.written() != null) {
                written = new WrittenBytes(bytes);
            }
            return written;
        }

        public boolean isFreed() {
            return freed;
        }

        @Override
        public String toString() {
            return "an allocation of " + bytes + " bytes by a kernel's malloc";
        }

        /** There is a gap behind each piece, so that a small overrun is noticed. */
        private long end() {
            return offset + roomFor(bytes);
        }
    }

    private final Region whole;
    private final NavigableMap<Long, Piece> pieces = new TreeMap<>();
    private long next;
    private long smallestRefused = Long.MAX_VALUE;

    /** The region must be usable for as long as launches get this heap. */
    public Heap(Region whole) {
        this.whole = whole;
    }

    /** Returns an address, or 0 if there is no room. It goes round the heap, so that freed memory is reused late. */
    public synchronized long allocate(long bytes) {
        if (bytes < 0 || bytes > whole.bytes() || bytes >= smallestRefused) {
            return 0;
        }
        long offset = gapFrom(next, bytes);
        offset = offset < 0 ? gapFrom(0, bytes) : offset;
        if (offset < 0) {
            smallestRefused = bytes;
            return 0;
        }
        Piece piece = new Piece(offset, bytes);
        pieces.put(offset, piece);
        next = piece.end();
        return piece.address();
    }

    /** Returns false if no piece starts there. */
    public synchronized boolean free(long address) {
        Piece piece = pieces.remove(address - whole.address());
        if (piece != null) {
            piece.freed = true;
            smallestRefused = Long.MAX_VALUE;
        }
        return piece != null;
    }

    public boolean spans(long address) {
        return Long.compareUnsigned(address - whole.address(), whole.bytes()) < 0;
    }

    /** The piece that holds the address, or has it in the gap behind. */
    public synchronized @Nullable Piece pieceNear(long address) {
        long offset = address - whole.address();
        Map.Entry<Long, Piece> below = pieces.floorEntry(offset);
        return below != null && offset < below.getValue().end() ? below.getValue() : null;
    }

    private long gapFrom(long start, long bytes) {
        long offset = start;
        for (Piece piece : pieces.tailMap(start).values()) {
            if (offset + roomFor(bytes) <= piece.offset) {
                break;
            }
            offset = piece.end();
        }
        return offset + roomFor(bytes) <= whole.bytes() ? offset : -1;
    }

    private static long roomFor(long bytes) {
        return (bytes + 2 * ALIGNMENT - 1) & -ALIGNMENT;
    }
}
