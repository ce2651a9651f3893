package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.JCudaDriver.cuCtxCreate;
import static jcuda.driver.JCudaDriver.cuCtxDestroy;
import static jcuda.driver.JCudaDriver.cuCtxGetCurrent;
import static jcuda.driver.JCudaDriver.cuDeviceGet;
import static jcuda.driver.JCudaDriver.cuMemAlloc;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoH;
import static jcuda.runtime.JCuda.cudaGetDeviceProperties;
import static jcuda.runtime.JCuda.cudaLaunchHostFunc;
import static jcuda.runtime.JCuda.cudaStreamCreateWithFlags;
import static jcuda.runtime.JCuda.cudaStreamDestroy;
import static jcuda.runtime.JCuda.cudaStreamNonBlocking;
import static jcuda.runtime.cudaError.cudaSuccess;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.ManyThreads;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.ComputeMode;
import jcuda.compat.CudaEvent;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.DeviceAttribute;
import jcuda.compat.EventFlag;
import jcuda.compat.FuncCache;
import jcuda.compat.Kernel;
import jcuda.compat.Launch;
import jcuda.compat.Memory;
import jcuda.compat.StreamFlag;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdeviceptr;
import jcuda.runtime.cudaDeviceProp;
import jcuda.runtime.cudaStream_t;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Conformance
class DeviceFacadeTest extends OnDevice {

    @Test
    void deviceAgreesWithTheLegacyApi() {
        cudaDeviceProp properties = new cudaDeviceProp();
        cudaGetDeviceProperties(properties, 0);

        assertTrue(Device.isAvailable());
        assertEquals(new String(properties.name).trim(), gpu.name());
        assertEquals(properties.multiProcessorCount, gpu.attribute(DeviceAttribute.MULTI_PROCESSOR_COUNT));
        assertEquals(ComputeMode.of(properties.computeMode), gpu.computeMode());
        assertTrue(gpu.freeBytes() > 0 && gpu.freeBytes() < properties.totalGlobalMem);
    }

    @ParameterizedTest
    @EnumSource(names = {"PREFER_SHARED", "PREFER_L1", "PREFER_EQUAL"})
    void cachePreferenceIsReadBack(FuncCache preference) {
        gpu.setCachePreference(preference);
        FuncCache found = gpu.cachePreference();
        gpu.setCachePreference(FuncCache.PREFER_NONE);

        assertEquals(preference, found);
    }

    @Test
    void eventOrdersTwoStreamsAndTimesTheFirst() {
        CudaStream first = gpu.createStream(EnumSet.of(StreamFlag.NON_BLOCKING));
        CudaStream second = gpu.createStream();
        CudaEvent start = gpu.createEvent();
        CudaEvent end = gpu.createEvent(EnumSet.of(EventFlag.BLOCKING_SYNC));
        CompletableFuture<Void> gate = new CompletableFuture<Void>().completeOnTimeout(null, 10, TimeUnit.SECONDS);

        first.record(start);
        cudaLaunchHostFunc(first.toLegacy(), ignored -> gate.join(), null);
        first.record(end);
        second.waitFor(end);
        List<Boolean> held = List.of(first.isDone(), second.isDone(), end.isDone());
        gate.complete(null);
        second.synchronize();

        assertEquals(List.of(false, false, false), held);
        assertEquals(List.of(true, true), List.of(second.isDone(), end.isDone()));
        assertTrue(end.since(start).compareTo(Duration.ZERO) > 0);
        assertEquals(List.of(Set.of(StreamFlag.NON_BLOCKING), Set.of()), List.of(first.flags(), second.flags()));
    }

    @Test
    void eventThatCannotBeTimedSaysWhy() {
        CudaEvent untimed = gpu.createEvent(EnumSet.of(EventFlag.DISABLE_TIMING));
        gpu.defaultStream().record(untimed);

        assertRefused(
                IllegalStateException.class,
                "start event was made with DISABLE_TIMING",
                () -> gpu.createEvent().since(untimed));
        assertRefused(
                IllegalStateException.class,
                "start event has not been recorded",
                () -> untimed.since(gpu.createEvent()));
    }

    @Test
    void borrowedStreamSurvivesItsWrapper() {
        cudaStream_t legacy = new cudaStream_t();
        cudaStreamCreateWithFlags(legacy, cudaStreamNonBlocking);

        try (CudaStream borrowed = gpu.wrap(legacy)) {
            assertEquals(legacy, gpu.wrapStream(borrowed.address()).toLegacy());
            assertEquals(Set.of(StreamFlag.NON_BLOCKING), borrowed.flags());
        }
        gpu.close();

        assertEquals(cudaSuccess, cudaStreamDestroy(legacy));
    }

    @Test
    void currentDeviceWorksInTheCallersOwnContextAndOthersLeaveThatCurrent() {
        Needs.nvrtc();
        CUdevice device = new CUdevice();
        CUcontext own = new CUcontext();
        CUdeviceptr legacy = new CUdeviceptr();
        CUcontext afterwards = new CUcontext();
        int[] result = {0};
        cuDeviceGet(device, 0);
        cuCtxCreate(own, 0, device);
        cuMemAlloc(legacy, 4);

        try (Device borrowed = Device.current()) {
            Memory<int[]> memory = borrowed.wrap(legacy, int[].class, 1);
            memory.copyFrom(gpu.upload(new int[] {40}).toArray());
            borrowed.compile(ADD, "add").launch(Launch.of(1, 1), memory, 2);
        }
        cuCtxGetCurrent(afterwards);
        cuMemcpyDtoH(Pointer.to(result), legacy, 4);
        cuCtxDestroy(own);

        assertEquals(List.of(own, 42), List.of(afterwards, result[0]));
    }

    @Test
    void manyThreadsShareResourcesAndAreLeftWithoutAContext() throws Exception {
        Needs.nvrtc();
        int length = 100_096;
        Memory<int[]> shared = gpu.allocate(int[].class, 300L * length);
        Kernel add = gpu.compile(ADD, "add");

        ManyThreads.run(300, i -> {
            int[] values = IntStream.range(i, i + length).toArray();
            Memory<int[]> mine = shared.slice((long) i * length, length);
            try (CudaStream stream = gpu.createStream()) {
                mine.copyFrom(values);
                Thread.yield();
                add.launch(Launch.covering(length).on(stream), mine, 7);
                assertArrayEquals(IntStream.of(values).map(value -> value + 7).toArray(), mine.toArray());
            }
            Device.open(0).close();
            CUcontext current = new CUcontext();
            cuCtxGetCurrent(current);
            assertEquals(new CUcontext(), current);
        });
    }
}
