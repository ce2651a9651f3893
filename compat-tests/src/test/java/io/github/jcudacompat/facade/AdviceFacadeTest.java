package io.github.jcudacompat.facade;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.runtime.JCuda.cudaCpuDeviceId;
import static jcuda.runtime.JCuda.cudaFree;
import static jcuda.runtime.JCuda.cudaMallocManaged;
import static jcuda.runtime.JCuda.cudaMemAttachGlobal;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttribute;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeLastPrefetchLocation;
import static jcuda.runtime.cudaMemRangeAttribute.cudaMemRangeAttributeReadMostly;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.OnDevice;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.DeviceMemory;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.compat.CudaStream;
import jcuda.compat.Launch;
import jcuda.compat.ManagedMemory;
import jcuda.compat.MemoryAdvice;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Conformance
class AdviceFacadeTest extends OnDevice {
    /** Ints to a range that is a whole number of pages on any platform. */
    private static final int PART = 1 << 19;

    private ManagedMemory<int[]> memory;

    @BeforeEach
    void allocate() {
        memory = gpu.allocateManaged(int[].class, 2 * PART);
    }

    @ParameterizedTest
    @EnumSource
    void eachIsSetReadBackAndUnset(MemoryAdvice advice) {
        memory.setAdvice(advice, gpu);
        Set<MemoryAdvice> afterSetting = memory.advice(gpu);
        memory.unsetAdvice(advice, gpu);

        assertEquals(advice == MemoryAdvice.NONE ? Set.of() : Set.of(advice), afterSetting);
        assertEquals(Set.of(), memory.advice(gpu));
    }

    @Test
    void setHoldsAsAWholeAndChangesNoResult() {
        Needs.nvrtc();
        EnumSet<MemoryAdvice> advice =
                EnumSet.complementOf(EnumSet.of(MemoryAdvice.NONE, MemoryAdvice.PREFERRED_LOCATION_HOST));
        memory.clear();

        memory.setAdvice(advice, gpu);
        gpu.compile(ADD, "add").launch(Launch.covering(memory.length()), memory, 3);

        assertEquals(advice, memory.advice(gpu));
        assertTrue(IntStream.of(memory.toArray()).allMatch(value -> value == 3));
        memory.unsetAdvice(EnumSet.allOf(MemoryAdvice.class), gpu);
        assertEquals(Set.of(), memory.advice(gpu));
    }

    @Test
    void adviceOnASliceHoldsThereAlone() {
        memory.slice(PART, PART)
                .setAdvice(EnumSet.of(MemoryAdvice.MOSTLY_READ, MemoryAdvice.PREFERRED_LOCATION_HOST), gpu);

        assertEquals(
                Set.of(MemoryAdvice.MOSTLY_READ, MemoryAdvice.PREFERRED_LOCATION_HOST),
                memory.slice(PART, PART).advice(gpu));
        assertEquals(List.of(Set.of(), Set.of()), List.of(memory.slice(0, PART).advice(gpu), memory.advice(gpu)));
    }

    @Test
    void thereIsOnePreferredLocation() {
        memory.setAdvice(MemoryAdvice.PREFERRED_LOCATION_HOST, gpu);
        memory.setAdvice(MemoryAdvice.PREFERRED_LOCATION_DEVICE, gpu);
        assertEquals(Set.of(MemoryAdvice.PREFERRED_LOCATION_DEVICE), memory.advice(gpu));

        memory.unsetAdvice(MemoryAdvice.PREFERRED_LOCATION_HOST, gpu);
        assertEquals(Set.of(), memory.advice(gpu));
    }

    @Test
    void prefetchesGoWhereTheyAreSent() {
        CudaStream stream = gpu.createStream();

        memory.prefetchTo(gpu, stream);
        memory.slice(PART, PART).prefetchToHost();
        gpu.synchronize();

        assertEquals(
                List.of(0, cudaCpuDeviceId),
                List.of(lastPrefetch(memory.slice(0, PART)), lastPrefetch(memory.slice(PART, PART))));
    }

    @Test
    void legacyPointerTakesAdviceIfItIsManaged() {
        Pointer managed = new Pointer();
        Pointer plain = DeviceMemory.zeroed(4096);
        int[] readMostly = {0};
        cudaMallocManaged(managed, 4096, cudaMemAttachGlobal);

        gpu.wrapManaged(managed, byte[].class, 4096).setAdvice(MemoryAdvice.MOSTLY_READ, gpu);
        cudaMemRangeGetAttribute(Pointer.to(readMostly), 4, cudaMemRangeAttributeReadMostly, managed, 4096);

        assertEquals(List.of(1, true, false), List.of(readMostly[0], gpu.isManaged(managed), gpu.isManaged(plain)));
        assertInstanceOf(ManagedMemory.class, gpu.wrap(managed, int[].class, 1));
        assertRefused(
                IllegalArgumentException.class,
                "is not managed memory",
                () -> gpu.wrapManaged(plain, byte[].class, 4096));
        cudaFree(managed);
    }

    private static int lastPrefetch(ManagedMemory<int[]> range) {
        int[] location = {9};
        cudaMemRangeGetAttribute(
                Pointer.to(location), 4, cudaMemRangeAttributeLastPrefetchLocation, range.toLegacy(), range.bytes());
        return location[0];
    }
}
