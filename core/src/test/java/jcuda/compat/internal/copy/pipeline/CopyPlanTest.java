package jcuda.compat.internal.copy.pipeline;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import jcuda.compat.internal.arraycopy.Blocks;
import jcuda.compat.internal.arraycopy.SlicedCopy.Cut;
import jcuda.compat.internal.shape.Shape;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CopyPlanTest {
    @ParameterizedTest
    @CsvSource({
        "16,  true,  0,  2, WHOLE",
        "64,  true,  3,  8, WHOLE",
        "64,  true,  3,  4, CONTIGUOUS",
        "16,  true,  1,  4, WHOLE",
        "8,   true,  1,  4, CONTIGUOUS",
        "256, true,  13, 8, CONTIGUOUS",
        "64,  false, 0,  2, CONTIGUOUS",
        "1,   true,  2,  1, DEALT"
    })
    void fewThreadsTakeWholeBuffersOfALongDownloadIfOneIsLeftForTheGpu(
            long mebibytes, boolean bypassesCaches, int helpers, int buffers, Cut expected) {
        CopyPlan plan = new CopyPlan(mebibytes << 20, false, bypassesCaches, helpers);

        assertEquals(expected, plan.cut(plan.ring(1, new long[buffers])));
    }

    @ParameterizedTest
    @CsvSource({
        "true,  0,  1, 2048",
        "true,  8,  1, 4096",
        "true,  13, 1, 16384",
        "true,  8,  2, 16384",
        "false, 1,  1, 4096",
        "false, 3,  1, 32768"
    })
    void ringIsSmallWhereTheThreadsOfALoneCopyAreSlowerThanTheLink(
            boolean upload, int helpers, int copies, long kibibytes) {
        CopyPlan plan = new CopyPlan(256 << 20, upload, false, helpers);

        Ring ring = plan.ring(copies, new long[plan.buffers(copies)]);

        assertEquals(kibibytes << 10, (long) ring.size() * ring.slotBytes());
        assertTrue(kibibytes << 10 <= (long) plan.buffers(copies) * PinnedMemory.BYTES);
    }

    @ParameterizedTest
    @CsvSource({
        "32, false, true,  1, 7",
        "64, false, true,  1, 10",
        "32, true,  true,  1, 10",
        "32, false, true,  5, 10",
        "32, false, true,  6, 0",
        "32, true,  true,  6, 10",
        "32, false, false, 6, 10",
        "2,  false, true,  6, 10"
    })
    void helpersAreDroppedWhereTheRestFillTheLink(
            long mebibytes, boolean upload, boolean bypassesCaches, int copies, int expected) {
        CopyPlan plan = new CopyPlan(mebibytes << 20, upload, bypassesCaches, 10);

        assertEquals(expected, plan.withNeededHelpers(copies).helpers());
    }

    /** No event guards its slots, and the buffer's last word tells when the GPU has read it. */
    @ParameterizedTest
    @ValueSource(ints = {0, 3})
    void queuedUploadOfAnyShapeFitsOneBufferAndSparesItsLastWord(int helpers) {
        for (long width = 1000; width <= 2 << 20; width += 997) {
            for (long limit : new long[] {256 << 10, (1 << 20) - 1, 2 << 20}) {
                Shape shape = Shape.pitched(width, Math.max(limit / width, 1), width + 1);
                Ring ring = new CopyPlan(shape.bytes(), true, true, helpers).ring(1, new long[1]);
                Blocks blocks = Blocks.of(shape, ring.slotBytes());
                int last = blocks.count() - 1;
                long end = ring.addressOf(last) + blocks.start(last + 1) - blocks.start(last);

                assertTrue(last < ring.size() && end <= PinnedMemory.BYTES - Long.BYTES, shape::toString);
            }
        }
    }
}
