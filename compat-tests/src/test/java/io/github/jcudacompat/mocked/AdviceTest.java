package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.runtime.cudaMemoryType.cudaMemoryTypeDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.doAnswer;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import java.lang.invoke.MethodHandles;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import jcuda.compat.CudaStream;
import jcuda.compat.Device;
import jcuda.compat.ManagedMemory;
import jcuda.compat.MemoryAdvice;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.link.SharedLibrary;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.nvidia.LazyFunctions;
import jcuda.compat.internal.nvidia.NvidiaLibraries;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.mockito.AdditionalAnswers;
import org.mockito.InOrder;

/** The exact calls behind each advice. The device is number 1, so that it cannot be taken for a default. */
class AdviceTest extends MockedDevice {
    private static final long BYTES = 1L << 33;

    private ManagedMemory<int[]> memory;

    /** The two functions whose prototypes differ between CUDA 12 and 13, as each has them. */
    interface CFunctions {
        int cudaMemAdvise(long address, long bytes, int advice, int device);

        int cudaMemAdvise(long address, long bytes, int advice, long location);

        int cudaMemPrefetchAsync(long address, long bytes, int device, long stream);

        int cudaMemPrefetchAsync(long address, long bytes, long location, int flags, long stream);
    }

    @BeforeEach
    void allocate() {
        memory = gpu.allocateManaged(int[].class, BYTES / Integer.BYTES);
        clearInvocations(runtime, driver);
    }

    @ParameterizedTest
    @CsvSource({
        "0, NONE, None",
        "1, MOSTLY_READ, MostlyRead",
        "2, PREFERRED_LOCATION_DEVICE, PreferredLocationDevice",
        "3, PREFERRED_LOCATION_HOST, PreferredLocationHost",
        "4, ACCESSED_BY_DEVICE, AccessedByDevice",
        "5, ACCESSED_BY_HOST, AccessedByHost"
    })
    void eachHasItsNumberAndText(int value, MemoryAdvice advice, String text) {
        assertEquals(
                List.of(value, advice, text, text),
                List.of(advice.value(), MemoryAdvice.of(value), advice.toString(), MemoryAdvice.stringFor(value)));
    }

    @ParameterizedTest
    @ValueSource(ints = {-1, 6})
    void otherNumbersAreInvalid(int value) {
        assertEquals("Invalid", MemoryAdvice.stringFor(value));
        assertRefused(
                IllegalArgumentException.class,
                "MemoryAdvice has no constant with the value " + value,
                () -> MemoryAdvice.of(value));
    }

    /** A location has its type in the low half, 1 for a device and 2 for the host, and the device in the high half. */
    @ParameterizedTest
    @CsvSource({
        "MOSTLY_READ,               1, 2,  1, 0x100000001",
        "PREFERRED_LOCATION_DEVICE, 3, 4,  1, 0x100000001",
        "PREFERRED_LOCATION_HOST,   3, 4, -1, 2",
        "ACCESSED_BY_DEVICE,        5, 6,  1, 0x100000001",
        "ACCESSED_BY_HOST,          5, 6, -1, 2"
    })
    void eachIsSetAndUnsetWithOneCallOnBothMajors(MemoryAdvice advice, int set, int unset, int device, long location) {
        CFunctions c = mock();

        for (int major : new int[] {12, 13}) {
            useRuntime(major, c);
            memory.setAdvice(advice, gpu);
            memory.unsetAdvice(advice, gpu);
        }

        InOrder calls = inOrder(c);
        calls.verify(c).cudaMemAdvise(DEVICE_ADDRESS, BYTES, set, device);
        calls.verify(c).cudaMemAdvise(DEVICE_ADDRESS, BYTES, unset, device);
        calls.verify(c).cudaMemAdvise(DEVICE_ADDRESS, BYTES, set, location);
        calls.verify(c).cudaMemAdvise(DEVICE_ADDRESS, BYTES, unset, location);
        verifyNoMoreInteractions(c);
    }

    @Test
    void prefetchNamesItsTargetOnBothMajors() {
        CFunctions c = mock();
        CudaStream queue = gpu.createStream();

        for (int major : new int[] {12, 13}) {
            useRuntime(major, c);
            memory.prefetchTo(gpu);
            memory.slice(4, 2).prefetchToHost(queue);
        }

        verify(c).cudaMemPrefetchAsync(DEVICE_ADDRESS, BYTES, 1, 0);
        verify(c).cudaMemPrefetchAsync(DEVICE_ADDRESS + 16, 8, -1, STREAM_HANDLE);
        verify(c).cudaMemPrefetchAsync(DEVICE_ADDRESS, BYTES, 0x100000001L, 0, 0);
        verify(c).cudaMemPrefetchAsync(DEVICE_ADDRESS + 16, 8, 2L, 0, STREAM_HANDLE);
        verifyNoMoreInteractions(c);
    }

    @Test
    void setGivesEachOfItsMembersToTheSliceForTheGivenDevice() {
        Device other = Device.open(0);

        memory.slice(1, 3)
                .setAdvice(
                        EnumSet.of(MemoryAdvice.NONE, MemoryAdvice.MOSTLY_READ, MemoryAdvice.ACCESSED_BY_DEVICE),
                        other);

        verify(runtime).cudaMemAdvise(DEVICE_ADDRESS + 4, 12, 1, 0);
        verify(runtime).cudaMemAdvise(DEVICE_ADDRESS + 4, 12, 5, 0);
        verify(runtime, times(2)).cudaMemAdvise(anyLong(), anyLong(), anyInt(), anyInt());
    }

    @Test
    void noneAndContradictionsMakeNoCall() {
        memory.setAdvice(MemoryAdvice.NONE, gpu);
        memory.unsetAdvice(MemoryAdvice.NONE, gpu);
        memory.setAdvice(EnumSet.noneOf(MemoryAdvice.class), gpu);
        assertRefused(
                IllegalArgumentException.class,
                "has both the device and the host",
                () -> memory.setAdvice(EnumSet.allOf(MemoryAdvice.class), gpu));

        verifyNoInteractions(runtime, driver);
    }

    @Test
    void emptyRangeIsSkipped() {
        ManagedMemory<int[]> empty = memory.slice(5, 0);

        empty.setAdvice(MemoryAdvice.MOSTLY_READ, gpu);
        empty.prefetchTo(gpu);

        assertEquals(Set.of(), empty.advice(gpu));
        verifyNoInteractions(driver);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0 | -2 | -2 | -2 | []
            1 |  1 |  0 |  1 | [MostlyRead, PreferredLocationDevice, AccessedByDevice]
            0 | -1 |  0 | -1 | [PreferredLocationHost, AccessedByHost]
            0 |  0 |  0 | -2 | []
            """)
    void whatIsInForceComesFromCuda(int readMostly, int preferred, int accessor, int secondAccessor, String expected) {
        when(runtime.cudaMemRangeGetAttribute(anyLong(), eq(4L), eq(1), eq(DEVICE_ADDRESS), eq(BYTES)))
                .then(writing(0, 0, readMostly));
        when(runtime.cudaMemRangeGetAttribute(anyLong(), eq(4L), eq(2), eq(DEVICE_ADDRESS), eq(BYTES)))
                .then(writing(0, 0, preferred));
        when(runtime.cudaMemRangeGetAttribute(anyLong(), eq(12L), eq(3), eq(DEVICE_ADDRESS), eq(BYTES)))
                .then(writing(0, 0, accessor, secondAccessor, -2));

        assertEquals(expected, memory.advice(gpu).toString());
    }

    @Test
    void deviceWithoutConcurrentAccessTakesAllButAdviceForItself() {
        doReturn(0).when(runtime).cudaDeviceGetAttribute(anyLong(), anyInt(), anyInt());
        String words = "concurrent managed access, which device 1 lacks";

        assertFalse(gpu.supportsAdvice());
        for (MemoryAdvice forDevice :
                List.of(MemoryAdvice.PREFERRED_LOCATION_DEVICE, MemoryAdvice.ACCESSED_BY_DEVICE)) {
            assertRefused(
                    UnsupportedOperationException.class,
                    words,
                    () -> memory.setAdvice(EnumSet.of(MemoryAdvice.MOSTLY_READ, forDevice), gpu));
        }
        assertRefused(UnsupportedOperationException.class, words, memory::prefetchToHost);
        verifyNoInteractions(driver);

        memory.setAdvice(
                EnumSet.of(
                        MemoryAdvice.MOSTLY_READ, MemoryAdvice.PREFERRED_LOCATION_HOST, MemoryAdvice.ACCESSED_BY_HOST),
                gpu);
        memory.unsetAdvice(MemoryAdvice.PREFERRED_LOCATION_DEVICE, gpu);
        assertEquals(Set.of(), memory.advice(gpu));
        verify(runtime, times(4)).cudaMemAdvise(anyLong(), anyLong(), anyInt(), anyInt());
    }

    @Test
    void memoryThatIsNotManagedSaysSo() {
        when(runtime.cudaPointerGetAttributes(anyLong(), anyLong())).then(writing(0, 0, cudaMemoryTypeDevice));

        assertFalse(gpu.isManaged(device));
        assertRefused(
                IllegalArgumentException.class,
                "is not managed memory but of the type DEVICE",
                () -> gpu.wrapManaged(device, byte[].class, 1));
    }

    /** Sends the two functions through the real binding for that CUDA, to a library that has the mock's. */
    private void useRuntime(int major, CFunctions c) {
        SharedLibrary library = mock(
                SharedLibrary.class,
                link -> MethodHandles.lookup()
                        .bind(
                                c,
                                link.getArgument(0),
                                link.<Signature>getArgument(1).methodType()));
        RuntimeApi binding = NvidiaLibraries.runtimeOn(new LazyFunctions(library, major, 0, 1000), null);
        doAnswer(AdditionalAnswers.delegatesTo(binding))
                .when(runtime)
                .cudaMemAdvise(anyLong(), anyLong(), anyInt(), anyInt());
        doAnswer(AdditionalAnswers.delegatesTo(binding))
                .when(runtime)
                .cudaMemPrefetchAsync(anyLong(), anyLong(), anyInt(), anyLong());
    }
}
