package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertKept;
import static io.github.jcudacompat.kit.Collected.assertReleased;
import static io.github.jcudacompat.kit.Collected.handOver;
import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuLaunchHostFunc;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemHostUnregister;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoDAsync;
import static jcuda.driver.JCudaDriver.cuStreamAddCallback;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaStreamAddCallback;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Collected;
import io.github.jcudacompat.kit.ManyThreads;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.sweep.ValidArguments;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import jcuda.CudaException;
import jcuda.Pointer;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.blas.Blas;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUhostFn;
import jcuda.driver.CUjitInputType;
import jcuda.driver.CUjit_option;
import jcuda.driver.CUlinkState;
import jcuda.driver.JITOptions;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;

/** Under forced garbage collection, Java's objects live as long as CUDA may use them, and no longer. */
@Conformance
@SuppressWarnings("try") // A gate does its work by being there.
class LifetimeTest extends InOwnContext {
    @Test
    void pinnedBufferOutlivesItsCopyAndEndsWithItsPinning() {
        Reference<ByteBuffer> buffer =
                handOver(() -> bufferOf(42), pinned -> cuMemHostRegister(Pointer.to(pinned), BYTES, 0));
        try (Gate gate = new Gate(stream)) {
            cuMemcpyHtoDAsync(memory, Pointer.to(buffer.get()), BYTES, stream);
            assertKept(buffer);
        }

        assertEquals(42, firstInt());
        cuMemHostUnregister(Pointer.to(buffer.get()));
        assertReleased(buffer);
    }

    @Test
    void pinnedBufferEndsWithItsContext() {
        Reference<ByteBuffer> buffer =
                handOver(() -> bufferOf(0), pinned -> cudaHostRegister(Pointer.to(pinned), BYTES, 0));
        assertKept(buffer);

        replaceContext();

        assertReleased(buffer);
    }

    @Test
    void pageableBufferIsDoneWithWhenItsCopyReturns() {
        ByteBuffer source = bufferOf(42);
        ByteBuffer target = bufferOf(0);
        try (Gate gate = new Gate(stream)) {
            cuMemcpyHtoDAsync(memory, Pointer.to(source), BYTES, stream);
            source.putInt(0, -1);
        }
        cuLaunchHostFunc(stream, none -> System.gc(), null);

        cuMemcpyDtoHAsync(Pointer.to(target), memory, BYTES, stream);

        assertEquals(42, target.getInt(0));
    }

    @Test
    void callbacksAndTheirDataLiveUntilTheyHaveRun() {
        List<String> runs = new CopyOnWriteArrayList<>();
        cudaStream_t twin = new cudaStream_t(stream);
        List<Consumer<Object>> ways = List.of(
                data -> cuLaunchHostFunc(stream, same -> runs.add(same.toString()), data),
                data -> cudaLaunchHostFunc(twin, same -> runs.add(same.toString()), data),
                data -> cuStreamAddCallback(stream, (queue, status, same) -> runs.add(same.toString()), data, 0),
                data -> cudaStreamAddCallback(twin, (queue, status, same) -> runs.add(same.toString()), data, 0));
        List<Reference<Object>> data;
        try (Gate gate = new Gate(stream)) {
            data = ways.stream()
                    .map(way -> handOver(() -> new StringBuilder("data"), way))
                    .toList();
            assertKept(data.get(0));
        }

        assertEquals(Collections.nCopies(ways.size(), "data"), runs);
        data.forEach(Collected::assertReleased);
    }

    @Test
    void callbackThatCudaRefusesIsNotKept() {
        assertReleased(handOver(
                Object::new,
                data -> assertThrows(
                        CudaException.class,
                        () -> cuStreamAddCallback(stream, (queue, status, same) -> {}, data, -1))));
    }

    @Test
    void callbackMayThrowWhatCannotEvenBePrinted() {
        AtomicBoolean next = new AtomicBoolean();
        CUhostFn throwing = none -> {
            throw new IllegalStateException() {
                @Override
                public String toString() {
                    throw new StackOverflowError();
                }
            };
        };

        cuLaunchHostFunc(stream, throwing, null);
        cuLaunchHostFunc(stream, none -> next.set(true), null);
        cuStreamSynchronize(stream);

        assertTrue(next.get());
    }

    @Test
    void stagingSurvivesTheContextsThatPinnedIt() {
        for (int round = 0; round < 3; round++) {
            int[] sent = new Random(round).ints(3 << 20).toArray();
            int[] received = new int[sent.length];
            CUdeviceptr large = new CUdeviceptr();
            cuMemAlloc(large, (long) sent.length * Integer.BYTES);

            cuMemcpyHtoD(large, Pointer.to(sent), (long) sent.length * Integer.BYTES);
            cuMemcpyDtoH(Pointer.to(received), large, (long) sent.length * Integer.BYTES);

            assertArrayEquals(sent, received);
            replaceContext();
            System.gc();
        }
    }

    @Test
    void linkerWritesToItsLogAfterTheOptionsAreDropped() {
        CUlinkState linker = new CUlinkState();
        byte[] log = new byte[BYTES];
        Reference<JITOptions> options = handOver(JITOptions::new, given -> {
            given.putBytes(CUjit_option.CU_JIT_ERROR_LOG_BUFFER, log);
            given.putInt(CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, log.length);
            cuLinkCreate(given, linker);
        });
        assertKept(options);
        byte[] broken = ValidArguments.PTX.replace("ret;", "nonsense;").getBytes(StandardCharsets.US_ASCII);

        assertThrows(
                CudaException.class,
                () -> cuLinkAddData(
                        linker, CUjitInputType.CU_JIT_INPUT_PTX, Pointer.to(broken), broken.length, "broken", null));
        cuLinkDestroy(linker);

        assertTrue(new String(log, StandardCharsets.US_ASCII).contains("nonsense"));
        assertReleased(options);
    }

    @Test
    void facadeKnowsThatItsContextHasGone() {
        Device gpu = Device.current();
        Memory<int[]> data = gpu.upload(new int[] {1});
        Blas blas = Blas.open(gpu);

        replaceContext();

        assertRefused(IllegalStateException.class, "along with its context", data::toArray);
        assertRefused(IllegalStateException.class, "along with its context", blas::atomicsMode);
        assertRefused(IllegalStateException.class, "has been destroyed", gpu::createStream);
        gpu.close();
    }

    @Test
    void resourcesAreClosedUnderThreadsThatUseThem() throws Exception {
        float[] ones = new float[1 << 16];
        Arrays.fill(ones, 1);
        for (int round = 0; round < 40; round++) {
            Device gpu = Device.current();
            Memory<float[]> data = round % 2 == 0
                    ? gpu.allocate(float[].class, ones.length)
                    : gpu.allocatePinned(float[].class, ones.length);
            CudaStream queue = gpu.createStream();
            Blas blas = Blas.open(gpu);
            data.copyFrom(ones);
            blas.setStream(queue);
            Runnable close = List.<Runnable>of(data::close, queue::close, blas::close, gpu::close, gpu::close)
                    .get(round % 5);
            CountDownLatch running = new CountDownLatch(4);

            ManyThreads.run(
                    4,
                    number -> assertRefused(IllegalStateException.class, "is closed", () -> {
                        while (true) {
                            assertArrayEquals(ones, data.toArray());
                            assertEquals(ones.length, blas.dot(data, data));
                            running.countDown();
                            if (running.getCount() == 0) {
                                close.run();
                            }
                        }
                    }));
            gpu.close();
        }
    }
}
