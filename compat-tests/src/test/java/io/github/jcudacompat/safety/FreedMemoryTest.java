package io.github.jcudacompat.safety;

import static io.github.jcudacompat.kit.Collected.assertEventually;
import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUmemAttach_flags.CU_MEM_ATTACH_HOST;
import static jcuda.driver.JCudaDriver.cuGraphDestroy;
import static jcuda.driver.JCudaDriver.cuGraphExecDestroy;
import static jcuda.driver.JCudaDriver.cuGraphInstantiate;
import static jcuda.driver.JCudaDriver.cuGraphLaunch;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemAllocAsync;
import static jcuda.driver.JCudaDriver.cuMemAllocHost;
import static jcuda.driver.JCudaDriver.cuMemAllocManaged;
import static jcuda.driver.JCudaDriver.cuMemFree;
import static jcuda.driver.JCudaDriver.cuMemFreeHost;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemcpy;
import static jcuda.driver.JCudaDriver.cuMemcpy2D;
import static jcuda.driver.JCudaDriver.cuMemcpyAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuMemsetD32;
import static jcuda.driver.JCudaDriver.cuMemsetD32Async;
import static jcuda.driver.JCudaDriver.cuStreamBeginCapture;
import static jcuda.driver.JCudaDriver.cuStreamEndCapture;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.conformance.Conformance;
import java.nio.FloatBuffer;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.compat.Device;
import jcuda.compat.Memory;
import jcuda.compat.internal.lifetime.FreedBuffers;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUstreamCaptureMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Java cannot take a buffer back, so one of freed memory must stay harmless for as long as the program has it. */
@Conformance
class FreedMemoryTest extends InOwnContext {
    /** Sizes that the driver puts into a shared block, into a shared reservation, and into one of their own. */
    private static final List<Integer> SIZES = List.of(BYTES, 3 << 20, 40 << 20);

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bufferOutlivesItsMemoryAndItsNeighbours(boolean managed) {
        for (int bytes : SIZES) {
            CUdeviceptr neighbour = allocate(managed, BYTES);
            FloatBuffer stale = viewOfFreed(managed, bytes);
            assertHarmless(stale);

            free(managed, neighbour);
            assertHarmless(stale);

            for (int other : SIZES) {
                free(managed, allocate(managed, other));
                CUdeviceptr onDevice = new CUdeviceptr();
                cuMemAlloc(onDevice, other);
                assertHarmless(stale);
                cuMemFree(onDevice);
                assertHarmless(stale);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bufferOutlivesItsContext(boolean managed) {
        List<FloatBuffer> stale = new ArrayList<>();
        for (int bytes : SIZES) {
            stale.add(viewOfFreed(managed, bytes));
            stale.add(allocate(managed, bytes).getByteBuffer().asFloatBuffer());
        }

        replaceContext();
        System.gc();
        free(managed, allocate(managed, BYTES));

        stale.forEach(FreedMemoryTest::assertHarmless);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void bufferThatIsFirstTakenAfterTheFreeIsHarmless(boolean managed) {
        for (int bytes : SIZES) {
            CUdeviceptr freed = allocate(managed, bytes);
            free(managed, freed);

            assertEquals(bytes, freed.getByteBuffer().capacity());
            assertHarmless(freed.getByteBuffer().asFloatBuffer());
            assertHarmless(freed.withByteOffset(8).getByteBuffer(0, bytes).asFloatBuffer());
        }
    }

    @Test
    void bufferOfTheFacadeOutlivesItsMemory() {
        try (Device gpu = Device.current()) {
            Memory<float[]> pinned = gpu.allocatePinned(float[].class, 10 << 20);
            FloatBuffer stale =
                    pinned.slice(1 << 20, 9 << 20).toLegacy().getByteBuffer().asFloatBuffer();

            pinned.close();

            assertHarmless(stale);
        }
    }

    /** More than the CPU back end keeps out of use by itself. */
    @Test
    void bufferOutlivesManyLaterFrees() {
        FloatBuffer stale = viewOfFreed(false, 40 << 20);
        CUdeviceptr neighbour = allocate(false, BYTES);

        for (int i = 0; i < 1100; i++) {
            free(false, allocate(false, BYTES));
        }

        assertHarmless(stale);
        free(false, neighbour);
    }

    @Test
    void addressesGoBackToTheSystemWithTheLastBuffer() {
        FloatBuffer stale = viewOfFreed(true, 40 << 20);
        long address = memory().addressOf(stale);
        assertTrue(FreedBuffers.contains(address));

        stale = null;

        assertEventually("the range is still kept", () -> {
            System.gc();
            FreedBuffers.review();
            return !FreedBuffers.contains(address);
        });
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void neitherItsPointerNorItsBufferIsCopied(boolean managed) {
        for (int bytes : SIZES) {
            CUdeviceptr freed = allocate(managed, bytes);
            Pointer buffer = Pointer.to(freed.getByteBuffer());
            free(managed, freed);

            for (Pointer stale : List.of(freed, buffer)) {
                assertInvalid("has been freed", () -> cuMemcpyHtoD(memory, stale, BYTES));
                assertInvalid("has been freed", () -> cuMemcpyDtoHAsync(stale, memory, BYTES, stream));
                assertInvalid("has been freed", () -> cuMemHostRegister(stale, BYTES, 0));
            }
        }
    }

    @Test
    void fieldThatDoesNotCountMayKeepAFreedPointer() {
        CUdeviceptr stale = new CUdeviceptr();
        cuMemAlloc(stale, BYTES);
        cuMemFree(stale);
        CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
        copy.srcMemoryType = CUmemorytype.CU_MEMORYTYPE_HOST;
        copy.srcHost = Pointer.to(new int[] {42});
        copy.srcDevice = stale;
        copy.dstMemoryType = CUmemorytype.CU_MEMORYTYPE_DEVICE;
        copy.dstDevice = memory;
        copy.WidthInBytes = Integer.BYTES;
        copy.Height = 1;

        cuMemcpy2D(copy);

        assertEquals(42, firstInt());
    }

    @Test
    void memoryOfAGraphReturnsWithEachLaunch() {
        CUdeviceptr ofGraph = new CUdeviceptr();
        CUgraph graph = new CUgraph();
        CUgraphExec executable = new CUgraphExec();
        cuStreamBeginCapture(stream, CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL);
        cuMemAllocAsync(ofGraph, BYTES, stream);
        cuMemsetD32Async(ofGraph, 42, 1, stream);
        cuMemcpyAsync(ofGraph.withByteOffset(8), ofGraph, Integer.BYTES, stream);
        cuStreamEndCapture(stream, graph);
        cuGraphInstantiate(executable, graph, 0);

        for (int launch = 0; launch < 2; launch++) {
            cuMemsetD32(memory, 0, 1);
            cuGraphLaunch(executable, stream);
            cuStreamSynchronize(stream);
            cuMemcpy(memory, ofGraph.withByteOffset(8), Integer.BYTES);
            assertEquals(42, firstInt());
            cuMemFree(ofGraph);
        }
        cuGraphExecDestroy(executable);
        cuGraphDestroy(graph);
    }

    private static CUdeviceptr allocate(boolean managed, int bytes) {
        CUdeviceptr memory = new CUdeviceptr();
        if (managed) {
            cuMemAllocManaged(memory, bytes, CU_MEM_ATTACH_HOST);
        } else {
            cuMemAllocHost(memory, bytes);
        }
        return memory;
    }

    private static void free(boolean managed, CUdeviceptr memory) {
        if (managed) {
            cuMemFree(memory);
        } else {
            cuMemFreeHost(memory);
        }
    }

    /** Only a view of a view is left of it. */
    private static FloatBuffer viewOfFreed(boolean managed, int bytes) {
        CUdeviceptr memory = allocate(managed, bytes);
        FloatBuffer view = memory.getByteBuffer().asFloatBuffer();
        free(managed, memory);
        return view;
    }

    private static void assertHarmless(FloatBuffer stale) {
        for (int index : List.of(0, stale.capacity() / 2, stale.capacity() - 1)) {
            assertEquals(42, stale.put(index, 42).get(index));
        }
    }
}
