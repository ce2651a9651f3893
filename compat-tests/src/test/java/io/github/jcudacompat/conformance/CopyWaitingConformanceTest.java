package io.github.jcudacompat.conformance;

import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxSetCurrent;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD8Async;
import static jcuda.driver.JCudaDriver.cuStreamCreate;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToHost;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUctx_flags;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A copy of a Java array waits for what CUDA's own copy of pageable memory waits for, and for no more. */
@Conformance
@Timeout(30)
class CopyWaitingConformanceTest extends InPrimaryContext {
    /** Nothing shows that another thread's call has reached its wait, so it gets this long. */
    private static final long HEAD_START_MILLIS = 100;

    private static final int SPARE_BYTES = 128 << 10;

    private final CUstream legacy = new CUstream();
    private final List<CompletableFuture<Void>> gates = new ArrayList<>();

    private CUdeviceptr spare;
    private CUstream spareStream;

    @BeforeEach
    void makeRoomForOtherUploads() {
        spare = zeroed(SPARE_BYTES);
        spareStream = independentStream();
    }

    @AfterEach
    void openAllGates() {
        gates.forEach(gate -> gate.complete(null));
    }

    @ParameterizedTest
    @ValueSource(ints = {4096, 65540, 131072, 1572864, 2097152})
    void asynchronousUploadOfUpTo2MibDoesNotWait(int bytes) throws Exception {
        CUdeviceptr memory = zeroed(bytes);
        for (CUstream held : List.of(stream, legacy, stream)) {
            byte[] sent = filledWith(gates.size() + 1, bytes);
            CompletableFuture<Void> gate = holdBack(held);

            finish(onAnotherThread(() -> cuMemcpyHtoDAsync(memory, Pointer.to(sent), bytes, stream)));

            Arrays.fill(sent, (byte) -1);
            gate.complete(null);
            assertArrayEquals(
                    filledWith(gates.size(), bytes), read(memory, bytes).array());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {49152, 65536, 65540, 131072, 393212})
    void uploadsInARowFromOneArrayEachKeepTheirBytes(int bytes) {
        int count = 40;
        CUdeviceptr memory = zeroed((long) count * bytes);
        byte[] array = new byte[bytes];

        for (int i = 0; i < count; i++) {
            Arrays.fill(array, (byte) (i + 1));
            copy(i % 8 < 5 ? "upload" : "asynchronous upload", memory.withByteOffset((long) i * bytes), array);
        }

        for (int i = 0; i < count; i++) {
            assertArrayEquals(
                    filledWith(i + 1, bytes),
                    read(memory.withByteOffset((long) i * bytes), bytes).array());
        }
    }

    @Test
    void queuedUploadsKeepTheirBytesWhileOtherCopiesRun() throws Exception {
        int bytes = 256 << 10;
        CUdeviceptr queued = zeroed(2L * bytes);
        CUdeviceptr other = zeroed(8 << 20);
        CUstream free = independentStream();
        CompletableFuture<Void> gate = holdBack(stream);
        for (int i = 0; i < 2; i++) {
            cuMemcpyHtoDAsync(
                    queued.withByteOffset((long) i * bytes), Pointer.to(filledWith(i + 1, bytes)), bytes, stream);
        }

        finish(onAnotherThread(() -> cuMemcpyDtoHAsync(Pointer.to(new byte[8 << 20]), other, 8 << 20, free)));

        gate.complete(null);
        for (int i = 0; i < 2; i++) {
            assertArrayEquals(
                    filledWith(i + 1, bytes),
                    read(queued.withByteOffset((long) i * bytes), bytes).array());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "upload, 4096",
        "repeated upload, 65536",
        "repeated upload, 262144",
        "upload, 524288",
        "upload, 1048576",
        "upload, 41943040",
        "asynchronous upload, 4194304",
        "download, 4096",
        "download, 65536",
        "download, 1048576",
        "download, 41943040",
        "asynchronous download, 4096",
        "asynchronous download, 1048576"
    })
    void copyWaitsForEarlierWorkAndNotForLater(String kind, int bytes) throws Exception {
        CUdeviceptr memory = zeroed(bytes);
        byte[] array = filledWith(1, bytes);
        CUstream used = kind.startsWith("asynchronous") ? stream : legacy;
        CompletableFuture<Void> earlier = holdBack(used);
        CompletableFuture<Void> copy = onAnotherThread(() -> copy(kind, memory, array));
        Thread.sleep(HEAD_START_MILLIS);
        CompletableFuture<Void> later = newGate();
        CompletableFuture<Void> enqueuing = onAnotherThread(() -> {
            cuMemsetD8Async(memory, (byte) 2, bytes, used);
            cuLaunchHostFunc(used, none -> later.join(), null);
        });
        Thread.sleep(HEAD_START_MILLIS);
        assertFalse(copy.isDone(), "the copy has not waited");

        earlier.complete(null);
        finish(copy);

        later.complete(null);
        finish(enqueuing);
        assertArrayEquals(filledWith(kind.endsWith("upload") ? 1 : 0, bytes), array);
        assertArrayEquals(filledWith(2, bytes), read(memory, bytes).array());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void copyOnTheHostFollowsTheWorkThatFillsItsSource(boolean asynchronous) {
        int bytes = 1 << 20;
        CUdeviceptr memory = holding(Pointer.to(filledWith(5, bytes)), bytes);
        Pointer pinned = pinned(bytes);
        byte[] array = new byte[bytes];
        cuLaunchHostFunc(stream, none -> LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(HEAD_START_MILLIS)), null);
        cuMemcpyDtoHAsync(pinned, memory, bytes, stream);

        if (asynchronous) {
            cudaMemcpyAsync(Pointer.to(array), pinned, bytes, cudaMemcpyHostToHost, new cudaStream_t(stream));
        } else {
            cudaMemcpy(Pointer.to(array), pinned, bytes, cudaMemcpyHostToHost);
        }

        assertArrayEquals(filledWith(5, bytes), array);
    }

    @Test
    void waitingCopyHoldsUpNoOtherStream() throws Exception {
        int bytes = 4 << 20;
        CUdeviceptr memory = zeroed(bytes);
        CUdeviceptr other = zeroed(bytes);
        CUstream free = independentStream();
        CompletableFuture<Void> gate = holdBack(stream);
        CompletableFuture<Void> copy = onAnotherThread(() -> copy("asynchronous download", memory, new byte[bytes]));
        Thread.sleep(HEAD_START_MILLIS);

        finish(onAnotherThread(() -> {
            cuMemcpyHtoDAsync(other, Pointer.to(filledWith(3, bytes)), bytes, free);
            cuMemsetD8Async(other, (byte) 4, 1, free);
            cuStreamSynchronize(free);
        }));

        gate.complete(null);
        finish(copy);
        assertArrayEquals(new byte[] {4, 3}, read(other, 2).array());
    }

    @ParameterizedTest
    @ValueSource(ints = {262144, 4194304})
    void downloadSeesAllOrNothingOfAnotherThreadsWork(int bytes) throws Exception {
        CUdeviceptr memory = zeroed(bytes);
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> writing = onAnotherThread(() -> {
            for (int value = 0; !done.get(); value++) {
                cuMemsetD32(memory, value, bytes / Integer.BYTES);
                LockSupport.parkNanos(10_000);
            }
        });
        int[] snapshot = new int[bytes / Integer.BYTES];

        try {
            for (int changes = 0; changes < 30; ) {
                int before = snapshot[0];
                cuMemcpyDtoH(Pointer.to(snapshot), memory, bytes);
                assertEquals(snapshot[0], snapshot[snapshot.length - 1]);
                changes += snapshot[0] == before ? 0 : 1;
            }
        } finally {
            done.set(true);
            finish(writing);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {524288, 41943040})
    void copySleepsInAContextThatAsksForIt(int bytes) {
        CUcontext sleeping = new CUcontext();
        CUdeviceptr memory = new CUdeviceptr();
        byte[] array = new byte[bytes];
        ThreadMXBean threads = ManagementFactory.getThreadMXBean();
        cuCtxCreate(sleeping, CUctx_flags.CU_CTX_SCHED_BLOCKING_SYNC, device);
        try {
            cuMemAlloc(memory, array.length);
            for (String kind : List.of("upload", "download")) {
                copy(kind, memory, array);
                long wait = TimeUnit.MILLISECONDS.toNanos(400);
                cuLaunchHostFunc(legacy, none -> LockSupport.parkNanos(wait), null);
                long before = threads.getCurrentThreadCpuTime();

                copy(kind, memory, array);

                assertTrue(threads.getCurrentThreadCpuTime() - before < wait / 2, "the " + kind + " has spun");
            }
        } finally {
            cuCtxDestroy(sleeping);
        }
    }

    private void copy(String kind, CUdeviceptr memory, byte[] array) {
        switch (kind) {
            case "upload" -> cuMemcpyHtoD(memory, Pointer.to(array), array.length);
            case "repeated upload" -> {
                for (int i = 0; i < 3; i++) {
                    cuMemcpyHtoDAsync(spare, Pointer.to(new byte[SPARE_BYTES]), SPARE_BYTES, spareStream);
                    cuStreamSynchronize(spareStream);
                }
                cuMemcpyHtoD(memory, Pointer.to(array), array.length);
            }
            case "download" -> cuMemcpyDtoH(Pointer.to(array), memory, array.length);
            case "asynchronous upload" -> cuMemcpyHtoDAsync(memory, Pointer.to(array), array.length, stream);
            default -> cuMemcpyDtoHAsync(Pointer.to(array), memory, array.length, stream);
        }
    }

    private CUstream independentStream() {
        return owned(
                new CUstream(),
                made -> cuStreamCreate(made, CUstream_flags.CU_STREAM_NON_BLOCKING),
                JCudaDriver::cuStreamDestroy);
    }

    /** Holds the stream's work back until the result is completed. */
    private CompletableFuture<Void> holdBack(CUstream held) {
        CompletableFuture<Void> gate = newGate();
        cuLaunchHostFunc(held, none -> gate.join(), null);
        return gate;
    }

    private CompletableFuture<Void> newGate() {
        CompletableFuture<Void> gate = new CompletableFuture<>();
        gates.add(gate);
        return gate;
    }

    private CompletableFuture<Void> onAnotherThread(Runnable calls) {
        return CompletableFuture.runAsync(
                () -> {
                    cuCtxSetCurrent(context);
                    calls.run();
                },
                work -> new Thread(work).start());
    }

    private static void finish(CompletableFuture<Void> calls) throws Exception {
        calls.get(10, TimeUnit.SECONDS);
    }

    private static byte[] filledWith(int value, int bytes) {
        byte[] array = new byte[bytes];
        Arrays.fill(array, (byte) value);
        return array;
    }
}
