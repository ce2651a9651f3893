package jcuda.compat.internal.shape;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.BitSet;
import java.util.Random;
import org.junit.jupiter.api.Test;

class FootprintTest {
    private final Random random = new Random(1);

    @Test
    void overlapIsThatOfTheBytes() {
        for (int trial = 0; trial < 100_000; trial++) {
            Footprint one = anyFootprint();
            Footprint other = anyFootprint();

            assertEquals(bytesOf(one).intersects(bytesOf(other)), one.overlaps(other), () -> one + " and " + other);
        }
    }

    @Test
    void longVectorsAreNotWalked() {
        Footprint even = new Footprint(0, 4, 1L << 50, 8);

        assertFalse(even.overlaps(new Footprint(4, 4, 1L << 48, 24)));
        assertTrue(even.overlaps(new Footprint(4, 4, 1L << 48, 28)));
    }

    private Footprint anyFootprint() {
        int width = random.nextInt(6);
        return new Footprint(random.nextInt(60), width, random.nextInt(12), width + random.nextInt(14));
    }

    private static BitSet bytesOf(Footprint footprint) {
        BitSet bytes = new BitSet();
        for (int run = 0; run < footprint.runs(); run++) {
            bytes.set((int) footprint.startOf(run), (int) (footprint.startOf(run) + footprint.width()));
        }
        return bytes;
    }
}
