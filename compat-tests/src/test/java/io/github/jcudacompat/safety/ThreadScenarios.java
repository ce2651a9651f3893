package io.github.jcudacompat.safety;

import static jcuda.jcublas.JCublas2.cublasCreate;
import static jcuda.jcublas.JCublas2.cublasDestroy;
import static jcuda.jcublas.JCublas2.cublasSscal;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.ManyThreads;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.jcublas.cublasHandle;

/** Many threads at once, which are virtual where the JDK has those. */
final class ThreadScenarios {
    private static final int THREADS = 10_000;
    private static final int MIXING_THREADS = 32;
    private static final int ROUNDS = 300;
    private static final long MIB = 1 << 20;

    private ThreadScenarios() {}

    static void measureFootprint() throws Exception {
        try (Device gpu = Device.open(0)) {
            Memory<int[]> shared = gpu.allocate(int[].class, THREADS);
            IntConsumer task = number -> {
                Memory<int[]> own = shared.slice(number, 1);
                int[] back = {-1};
                own.copyFrom(new int[] {number});
                cudaMemcpy(Pointer.to(back), own.toLegacy(), Integer.BYTES, cudaMemcpyDeviceToHost);
                assertEquals(number, back[0]);
            };
            ManyThreads.run(THREADS, task);
            MemoryUse before = MemoryUse.now();
            MemoryUse after = whileAllAreAlive(task);
            System.out.println("Before: " + before + "\nWith " + THREADS + " threads: " + after);
            assertTrue(after.directBytes() < 6 * MIB, after.toString());
            // Their stacks are on the heap, whose size is fixed here. A frame for each would be 40 MiB.
            assertTrue(after.residentBytes() - before.residentBytes() < 30 * MIB, before + " and then " + after);
        }
    }

    /** The facade's calls hold on to every carrier, while they wait for work that came through the legacy API. */
    static void mixBothApis() throws Exception {
        try (Device gpu = Device.open(0)) {
            Memory<float[]> shared = gpu.allocate(float[].class, MIXING_THREADS);
            ManyThreads.run(MIXING_THREADS, number -> {
                Memory<float[]> own = shared.slice(number, 1);
                Blas blas = Blas.open(gpu);
                cublasHandle handle = new cublasHandle();
                cublasCreate(handle);
                float[] back = new float[1];
                for (int round = 1; round <= ROUNDS; round++) {
                    own.copyFrom(new float[] {round});
                    blas.scal(2, own);
                    cublasSscal(handle, 1, Pointer.to(new float[] {3}), own.toLegacy(), 1);
                    cudaMemcpy(Pointer.to(back), own.toLegacy(), Float.BYTES, cudaMemcpyDeviceToHost);
                    assertEquals(6 * round, back[0]);
                }
                cublasDestroy(handle);
            });
        }
    }

    /** Without virtual threads, that many cannot be alive at once, so they take turns. */
    private static MemoryUse whileAllAreAlive(IntConsumer task) throws Exception {
        if (Runtime.version().feature() < 21) {
            for (int number = 0; number < THREADS; number++) {
                int own = number;
                FutureTask<?> done = new FutureTask<>(() -> task.accept(own), null);
                new Thread(done).start();
                done.get();
            }
            return MemoryUse.now();
        }
        AtomicInteger finished = new AtomicInteger();
        CompletableFuture<MemoryUse> measured = new CompletableFuture<>();
        ManyThreads.run(THREADS, number -> {
            try {
                task.accept(number);
            } finally {
                if (finished.incrementAndGet() == THREADS) {
                    measured.complete(MemoryUse.now());
                }
            }
            measured.join();
        });
        return measured.get();
    }
}
