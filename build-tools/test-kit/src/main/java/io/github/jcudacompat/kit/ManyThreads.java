package io.github.jcudacompat.kit;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Runs tasks at once: on virtual threads where the JDK has them, and else on ordinary ones. */
public final class ManyThreads {
    private ManyThreads() {}

    public static void run(int count, IntConsumer task) throws Exception {
        ExecutorService threads = Runtime.version().feature() >= 21
                ? (ExecutorService) Executors.class
                        .getMethod("newVirtualThreadPerTaskExecutor")
                        .invoke(null)
                : Executors.newFixedThreadPool(16);
        try {
            for (Future<?> done : IntStream.range(0, count)
                    .mapToObj(i -> threads.submit(() -> task.accept(i)))
                    .toList()) {
                done.get();
            }
        } finally {
            threads.shutdownNow();
        }
    }
}
