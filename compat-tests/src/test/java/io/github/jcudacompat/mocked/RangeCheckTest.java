package io.github.jcudacompat.mocked;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.cudaDataType.CUDA_C_32F;
import static jcuda.cudaDataType.CUDA_R_16F;
import static jcuda.cudaDataType.CUDA_R_64F;
import static jcuda.driver.JCudaDriver.cuDeviceGetName;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.jcublas.JCublas2.cublasDrotm;
import static jcuda.jcublas.JCublas2.cublasGemmEx;
import static jcuda.jcublas.JCublas2.cublasGetMatrix;
import static jcuda.jcublas.JCublas2.cublasGetMatrixAsync;
import static jcuda.jcublas.JCublas2.cublasGetMatrix_64;
import static jcuda.jcublas.JCublas2.cublasGetVectorAsync;
import static jcuda.jcublas.JCublas2.cublasGetVector_64;
import static jcuda.jcublas.JCublas2.cublasIsamax;
import static jcuda.jcublas.JCublas2.cublasIsamax_v2_64;
import static jcuda.jcublas.JCublas2.cublasRotmEx;
import static jcuda.jcublas.JCublas2.cublasScalEx;
import static jcuda.jcublas.JCublas2.cublasScopy;
import static jcuda.jcublas.JCublas2.cublasSetMatrixAsync;
import static jcuda.jcublas.JCublas2.cublasSetMatrix_64;
import static jcuda.jcublas.JCublas2.cublasSetVector;
import static jcuda.jcublas.JCublas2.cublasSetVectorAsync;
import static jcuda.jcublas.JCublas2.cublasSmatinvBatched;
import static jcuda.jcublas.JCublas2.cublasZdotu;
import static jcuda.runtime.JCuda.cudaChooseDevice;
import static jcuda.runtime.JCuda.cudaDeviceGetPCIBusId;
import static jcuda.runtime.JCuda.cudaGLGetDevices;
import static jcuda.runtime.JCuda.cudaGetDeviceCount;
import static jcuda.runtime.JCuda.cudaGraphicsMapResources;
import static jcuda.runtime.JCuda.cudaHostRegister;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttribute;
import static jcuda.runtime.JCuda.cudaMemRangeGetAttributes;
import static jcuda.runtime.JCuda.cudaMemcpy;
import static jcuda.runtime.JCuda.cudaMemcpy2D;
import static jcuda.runtime.JCuda.cudaMemcpy2DAsync;
import static jcuda.runtime.JCuda.cudaMemcpy2DFromArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DFromArrayAsync;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArray;
import static jcuda.runtime.JCuda.cudaMemcpy2DToArrayAsync;
import static jcuda.runtime.JCuda.cudaMemcpy3D;
import static jcuda.runtime.JCuda.cudaMemcpyAsync;
import static jcuda.runtime.JCuda.cudaMemcpyFromArray;
import static jcuda.runtime.JCuda.cudaMemcpyFromArrayAsync;
import static jcuda.runtime.JCuda.cudaMemcpyToArray;
import static jcuda.runtime.JCuda.cudaMemcpyToArrayAsync;
import static jcuda.runtime.JCuda.cudaSetValidDevices;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.clearInvocations;
import static org.mockito.Mockito.mockingDetails;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Legacy;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import jcuda.Pointer;
import jcuda.driver.CUdevice;
import jcuda.driver.CUjit_option;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUmodule;
import jcuda.driver.JITOptions;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaDeviceProp;
import jcuda.runtime.cudaExtent;
import jcuda.runtime.cudaGraphicsResource;
import jcuda.runtime.cudaMemcpy3DParms;
import jcuda.runtime.cudaPos;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;

/** No call may reach outside a Java array or buffer. Each is refused before CUDA sees it. */
@SuppressWarnings("deprecation")
class RangeCheckTest extends MockedBackend {
    private static final int UP = cudaMemcpyHostToDevice;
    private static final int DOWN = cudaMemcpyDeviceToHost;
    private static final long HUGE = 1L << 62;

    private final cudaArray array = new cudaArray();

    @Test
    void messageNamesFunctionParameterAndSizes() {
        Exception thrown = assertThrows(
                IndexOutOfBoundsException.class, () -> cudaMemcpy(Pointer.to(new float[16]), device, 1024, DOWN));

        assertEquals(
                "Parameter 'dst' of cudaMemcpy needs 1024 bytes at offset 0, but points to an array of 64 bytes",
                thrown.getMessage());
        verifyNoInteractions(runtime);
    }

    @TestFactory
    Stream<DynamicTest> lastByteFitsAndOneMoreDoesNot() {
        when(driver.cuPointerGetAttribute(anyLong(), anyInt(), eq(DEVICE_ADDRESS)))
                .then(writing(0, 0, CUmemorytype.CU_MEMORYTYPE_DEVICE));
        return callsThatTouch40Bytes().entrySet().stream()
                .map(call -> dynamicTest(call.getKey(), () -> {
                    for (Pointer fitting : List.of(
                            Pointer.to(new short[20]),
                            Pointer.to(ByteBuffer.allocateDirect(40)),
                            Pointer.to(new Pointer[5]))) {
                        clearInvocations(runtime, cublas);
                        assertThrows(
                                IndexOutOfBoundsException.class,
                                () -> call.getValue().accept(fitting.withByteOffset(1)));
                        assertEquals(0, callsThatTookAPointer());
                    }
                    call.getValue().accept(Pointer.to(new short[20]));
                    call.getValue().accept(Pointer.to(ByteBuffer.allocateDirect(40)));
                    assertEquals(2, callsThatTookAPointer());
                }));
    }

    private Map<String, Consumer<Pointer>> callsThatTouch40Bytes() {
        Map<String, Consumer<Pointer>> calls = new LinkedHashMap<>();
        calls.put("cudaMemcpy up", host -> cudaMemcpy(device, host, 40, UP));
        calls.put("cudaMemcpy default", host -> cudaMemcpy(host, device, 40, cudaMemcpyDefault));
        calls.put("cudaMemcpyAsync", host -> cudaMemcpyAsync(host, device, 40, DOWN, stream));
        calls.put("cudaMemcpy2D", host -> cudaMemcpy2D(host, 16, device, 512, 8, 3, DOWN));
        calls.put("cudaMemcpy2DAsync", host -> cudaMemcpy2DAsync(device, 512, host, 16, 8, 3, UP, stream));
        calls.put("cudaMemcpyToArray", host -> cudaMemcpyToArray(array, 1, 1, host, 40, UP));
        calls.put("cudaMemcpyToArrayAsync", host -> cudaMemcpyToArrayAsync(array, 1, 1, host, 40, UP, stream));
        calls.put("cudaMemcpyFromArray", host -> cudaMemcpyFromArray(host, array, 1, 1, 40, DOWN));
        calls.put("cudaMemcpyFromArrayAsync", host -> cudaMemcpyFromArrayAsync(host, array, 1, 1, 40, DOWN, stream));
        calls.put("cudaMemcpy2DToArray", host -> cudaMemcpy2DToArray(array, 1, 1, host, 16, 8, 3, UP));
        calls.put(
                "cudaMemcpy2DToArrayAsync", host -> cudaMemcpy2DToArrayAsync(array, 1, 1, host, 16, 8, 3, UP, stream));
        calls.put("cudaMemcpy2DFromArray", host -> cudaMemcpy2DFromArray(host, 16, array, 1, 1, 8, 3, DOWN));
        calls.put(
                "cudaMemcpy2DFromArrayAsync",
                host -> cudaMemcpy2DFromArrayAsync(host, 16, array, 1, 1, 8, 3, DOWN, stream));
        calls.put("cudaMemcpy3D", host -> cudaMemcpy3D(box(host, new cudaPos(2, 0, 1), new cudaExtent(2, 2, 2))));
        calls.put("cudaMemRangeGetAttribute", host -> cudaMemRangeGetAttribute(host, 40, 3, device, 1));
        calls.put(
                "cudaMemRangeGetAttributes",
                host -> cudaMemRangeGetAttributes(new Pointer[] {host}, new long[] {40}, new int[1], 1, device, 1));
        addCublasCalls(calls);
        return calls;
    }

    private void addCublasCalls(Map<String, Consumer<Pointer>> calls) {
        calls.put("cublasSetVector", host -> cublasSetVector(4, 4, host, 3, device, 9));
        calls.put("cublasGetVector_64", host -> cublasGetVector_64(4, 4, device, 9, host, 3));
        calls.put("cublasSetVectorAsync", host -> cublasSetVectorAsync(4, 4, host, 3, device, 9, stream));
        calls.put("cublasGetVectorAsync", host -> cublasGetVectorAsync(4, 4, device, 9, host, 3, stream));
        calls.put("cublasSetMatrix_64", host -> cublasSetMatrix_64(2, 3, 4, host, 4, device, 9));
        calls.put("cublasGetMatrix", host -> cublasGetMatrix(2, 3, 4, device, 9, host, 4));
        calls.put("cublasSetMatrixAsync", host -> cublasSetMatrixAsync(2, 3, 4, host, 4, device, 9, stream));
        calls.put("cublasGetMatrixAsync", host -> cublasGetMatrixAsync(2, 3, 4, device, 9, host, 4, stream));
        calls.put("cublasDrotm", host -> cublasDrotm(handle, 1, device, 1, device, 1, host));
        calls.put("cublasRotmEx", host -> cublasRotmEx(handle, 1, device, 1, 1, device, 1, 1, host, CUDA_R_64F, 1));
        calls.put("cublasZdotu", host -> cublasZdotu(handle, 1, device, 1, device, 1, host.withByteOffset(24)));
        calls.put("cublasIsamax", host -> cublasIsamax(handle, 1, device, 1, host.withByteOffset(36)));
        calls.put(
                "cublasScalEx", host -> cublasScalEx(handle, 1, host.withByteOffset(38), CUDA_R_16F, device, 2, 1, 0));
        calls.put(
                "cublasGemmEx",
                host -> cublasGemmEx(
                        handle,
                        0,
                        0,
                        1,
                        1,
                        1,
                        host.withByteOffset(32),
                        device,
                        4,
                        1,
                        device,
                        4,
                        1,
                        Pointer.to(new float[2]),
                        device,
                        CUDA_C_32F,
                        1,
                        CUDA_C_32F,
                        0));
    }

    @Test
    void sizesThatOverflowOrAreNegativeAreOutOfRange() {
        Pointer host = Pointer.to(new long[8]);

        assertRefused(
                IndexOutOfBoundsException.class,
                () -> cudaMemcpy(device, host, -1, UP),
                () -> cudaMemcpy(device, host.withByteOffset(-1), 1, UP),
                () -> cudaMemcpy(device, host.withByteOffset(Long.MAX_VALUE), 2, UP),
                () -> cudaMemcpy(device, host.withByteOffset(8), Long.MAX_VALUE, UP),
                () -> cudaMemcpy2D(host, HUGE, device, 8, 8, 5, DOWN),
                () -> cudaMemcpy2D(host, -8, device, 8, 8, 2, DOWN),
                () -> cudaMemcpy2D(host, 8, device, 8, 8, Long.MIN_VALUE, DOWN),
                () -> cudaMemcpy3D(box(host, new cudaPos(0, 0, HUGE), new cudaExtent(1, 1, 1))),
                () -> cudaMemcpy3D(box(host, new cudaPos(-1, 0, 0), new cudaExtent(1, 1, 1))),
                () -> cublasSetVector(65_537, 4, host, 16_384, device, 1),
                () -> cublasGetVector_64(2, 4, device, 1, host, HUGE),
                () -> cublasGetMatrix_64(HUGE, 1, 4, device, HUGE, host, HUGE),
                () -> cudaHostRegister(Pointer.to(ByteBuffer.allocateDirect(8)), 9, 0));
    }

    @Test
    void shortArraysOfNumbersAndHandlesAreRefused() {
        assertRefused(
                ArrayIndexOutOfBoundsException.class,
                () -> cudaGetDeviceCount(new int[0]),
                () -> cublasIsamax_v2_64(handle, 1, device, 1, new long[0]),
                () -> cudaSetValidDevices(new int[1], 2),
                () -> cudaGLGetDevices(new int[1], new int[1], 2, 1),
                () -> cudaDeviceGetPCIBusId(new String[0], 16, 0),
                () -> cudaGraphicsMapResources(2, new cudaGraphicsResource[1], stream),
                () -> cudaMemRangeGetAttributes(new Pointer[1], new long[1], new int[1], -1, device, 1),
                () -> cudaChooseDevice(new int[1], Legacy.set(new cudaDeviceProp(), "name", new byte[1])));
    }

    @Test
    void textIsOfferedNoMoreRoomThanItsArrayHas() {
        List<Integer> offered = new ArrayList<>();
        when(driver.cuModuleLoadDataEx(anyLong(), anyLong(), anyInt(), anyLong(), anyLong()))
                .then(call -> {
                    offered.add(memory().getInt((long) call.getArgument(4) + Long.BYTES));
                    return 0;
                });
        when(driver.cuDeviceGetName(anyLong(), eq(5), anyInt())).then(writing(0, 0, 0x41414141));
        int[] keys = {CUjit_option.CU_JIT_ERROR_LOG_BUFFER, CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
        JITOptions options = new JITOptions();
        options.putBytes(keys[0], new byte[8]);
        options.putInt(keys[1], 9);

        cuModuleLoadDataJIT(new CUmodule(), Pointer.to(new byte[1]), options);
        cuModuleLoadDataEx(
                new CUmodule(), "", 2, keys, Pointer.to(Pointer.to(new byte[8]), new Pointer().withByteOffset(9)));

        assertEquals(List.of(8, 8), offered);
        assertRefused(ArrayIndexOutOfBoundsException.class, () -> cuDeviceGetName(new byte[4], 256, new CUdevice()));
    }

    @Test
    void memoryOfTheWrongKindIsRefused() {
        Pointer heap = Pointer.to(new float[4]);
        Pointer[] cycle = new Pointer[1];
        cycle[0] = Pointer.to(cycle);

        assertRefused(
                IllegalArgumentException.class,
                () -> cublasScopy(handle, 1, Pointer.to(ByteBuffer.allocateDirect(4)), 1, device, 1),
                () -> cublasSmatinvBatched(handle, 1, Pointer.to(device), 1, device, 1, device, 1),
                () -> cudaHostRegister(heap, 4, 0),
                () -> cudaMemcpy(device, cycle[0], 8, UP));
    }

    @Test
    void tableIsRefusedWhileTheStreamIsCaptured() {
        when(driver.cuStreamIsCapturing(eq(STREAM_HANDLE), anyLong())).thenAnswer(writing(1, 0, 1));

        assertRefused(IllegalArgumentException.class, () -> cudaMemcpyAsync(device, Pointer.to(device), 8, UP, stream));
    }

    @Test
    void transferThatCublasMustRefuseGivesItNoJavaMemory() {
        cublasSetVector(4, 4, Pointer.to(new int[4]), -1, device, 1);

        verify(cublas).cublasSetVector(4, 4, 0, -1, DEVICE_ADDRESS, 1);
    }

    @Test
    void scalarOfAnUnknownTypeIsPaddedWithZeros() {
        List<Long> seen = new ArrayList<>();
        when(cublas.cublasScalEx(anyLong(), anyInt(), anyLong(), anyInt(), anyLong(), anyInt(), anyInt(), anyInt()))
                .thenAnswer(call -> {
                    long alpha = call.getArgument(2);
                    seen.addAll(List.of(memory().getLong(alpha), memory().getLong(alpha + 8)));
                    return 0;
                });

        cublasScalEx(handle, 1, Pointer.to(new int[] {7}), 999, device, 999, 1, 999);

        assertEquals(List.of(7L, 0L), seen);
    }

    @Test
    void entryOfATableThatIsJavaMemoryIsNotOverwritten() {
        when(runtime.cudaMemcpy(anyLong(), anyLong(), anyLong(), anyInt())).thenAnswer(writing(0, 0, 1, 0, 2, 0));
        Pointer plain = new Pointer();

        Exception thrown = assertThrows(
                IllegalArgumentException.class,
                () -> cudaMemcpy(Pointer.to(plain, Pointer.to(ByteBuffer.allocateDirect(4))), device, 16, DOWN));

        assertEquals("Pointer to a direct buffer may not be overwritten", thrown.getMessage());
        assertEquals(new Pointer(), plain);
    }

    private void assertRefused(Class<? extends Exception> expected, Executable... calls) {
        for (int i = 0; i < calls.length; i++) {
            assertThrows(expected, calls[i], "call " + (i + 1));
        }
        verifyNoInteractions(runtime, cublas);
    }

    private long callsThatTookAPointer() {
        return Stream.of(runtime, cublas)
                .flatMap(api -> mockingDetails(api).getInvocations().stream())
                .filter(call -> !call.getMethod().getName().contains("Mode"))
                .count();
    }

    private cudaMemcpy3DParms box(Pointer host, cudaPos corner, cudaExtent extent) {
        cudaMemcpy3DParms box = new cudaMemcpy3DParms();
        box.srcPtr.ptr = device;
        box.dstPtr.ptr = host;
        box.dstPtr.pitch = 4;
        box.dstPtr.ysize = 4;
        box.dstPos = corner;
        box.extent = extent;
        box.kind = DOWN;
        return box;
    }
}
