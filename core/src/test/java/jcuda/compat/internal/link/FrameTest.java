package jcuda.compat.internal.link;

import static jcuda.compat.internal.link.Linkers.memory;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FrameTest {
    @Test
    void nestedFramesShareNoMemory() {
        assertEquals(0, nest(12, 7));
    }

    /** There are more of them than the pool has homes, so that homes are shared, deserted and taken over. */
    @Test
    void threadsShareNoMemory() throws Exception {
        for (int generation = 0; generation < 2; generation++) {
            int threads = 300;
            CyclicBarrier allInside = new CyclicBarrier(threads);
            ExecutorService pool = Executors.newFixedThreadPool(threads);
            List<Callable<Long>> calls = LongStream.range(0, threads)
                    .<Callable<Long>>mapToObj(mark -> () -> {
                        try (Frame frame = Frame.open()) {
                            long slot = frame.slot(mark);
                            allInside.await();
                            return nest(3, -mark) + Math.abs(memory().getLong(slot) - mark);
                        }
                    })
                    .toList();
            for (Future<Long> changes : pool.invokeAll(calls)) {
                assertEquals(0, changes.get());
            }
            pool.shutdown();
            assertTrue(pool.awaitTermination(1, TimeUnit.MINUTES));
        }
    }

    /** Returns by how much the frames' marks were changed while they were open. */
    private static long nest(int depth, long mark) {
        try (Frame frame = Frame.open()) {
            long slot = frame.slot(mark);
            Thread.yield();
            return (depth == 0 ? 0 : nest(depth - 1, mark + 1000)) + Math.abs(memory().getLong(slot) - mark);
        }
    }
}
