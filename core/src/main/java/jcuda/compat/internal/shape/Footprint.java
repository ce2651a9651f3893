package jcuda.compat.internal.shape;

import java.math.BigInteger;

/**
 * The bytes of a vector or a matrix: runs of one width, evenly spaced from an address on.
 *
 * @param pitch the bytes from the start of one run to that of the next
 */
public record Footprint(long address, long width, long runs, long pitch) {
    /** Runs without gaps become one, so that the same bytes have the same footprint. */
    public Footprint {
        if (runs <= 1 || pitch == width || width == 0) {
            width *= runs;
            runs = 1;
            pitch = width;
        }
    }

    public static Footprint linear(long address, long bytes) {
        return new Footprint(address, bytes, 1, bytes);
    }

    public long bytes() {
        return width * runs;
    }

    public long startOf(long run) {
        return address + run * pitch;
    }

    /** The address just past its last byte. */
    public long end() {
        return startOf(runs - 1) + width;
    }

    /** Whether the two share a byte. Two blocks of a matrix may interleave without that. */
    public boolean overlaps(Footprint other) {
        if (width == 0 || other.width == 0 || address >= other.end() || other.address >= end()) {
            return false;
        }
        if (other.runs == 1) {
            return overlaps(other.address, other.width);
        }
        // After this many runs, this one's place among the other's runs repeats itself.
        long period = other.pitch
                / BigInteger.valueOf(pitch).gcd(BigInteger.valueOf(other.pitch)).longValue();
        long first = firstRunEndingAfter(other.address);
        for (long run = first; run < runs && run <= first + period && startOf(run) < other.end(); run++) {
            if (other.overlaps(startOf(run), width)) {
                return true;
            }
        }
        return false;
    }

    private boolean overlaps(long start, long bytes) {
        long run = firstRunEndingAfter(start);
        return run < runs && startOf(run) < start + bytes;
    }

    private long firstRunEndingAfter(long place) {
        return Math.max(Math.floorDiv(place - address - width, pitch) + 1, 0);
    }
}
