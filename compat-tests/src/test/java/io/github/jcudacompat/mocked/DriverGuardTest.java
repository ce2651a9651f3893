package io.github.jcudacompat.mocked;

import static io.github.jcudacompat.kit.Refusals.assertRefused;
import static jcuda.driver.CUmemorytype.CU_MEMORYTYPE_HOST;
import static jcuda.driver.CUpointer_attribute.CU_POINTER_ATTRIBUTE_RANGE_SIZE;
import static jcuda.driver.JCudaDriver.cuGraphAddEmptyNode;
import static jcuda.driver.JCudaDriver.cuGraphExecMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuGraphMemcpyNodeSetParams;
import static jcuda.driver.JCudaDriver.cuMemHostGetDevicePointer;
import static jcuda.driver.JCudaDriver.cuMemHostGetFlags;
import static jcuda.driver.JCudaDriver.cuMemHostRegister;
import static jcuda.driver.JCudaDriver.cuMemSetAccess;
import static jcuda.driver.JCudaDriver.cuMemcpy2D;
import static jcuda.driver.JCudaDriver.cuMemcpy3DPeer;
import static jcuda.driver.JCudaDriver.cuMemcpyAtoH;
import static jcuda.driver.JCudaDriver.cuMemcpyDtoHAsync;
import static jcuda.driver.JCudaDriver.cuMemcpyHtoD;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.driver.JCudaDriver.cuPointerGetAttribute;
import static jcuda.driver.JCudaDriver.cuPointerGetAttributes;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLog;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetCUBIN;
import static jcuda.nvrtc.JNvrtc.nvrtcGetSupportedArchs;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoInteractions;
import static org.mockito.Mockito.when;

import java.nio.ByteBuffer;
import jcuda.Pointer;
import jcuda.cuComplex;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUDA_MEMCPY3D;
import jcuda.driver.CUDA_MEMCPY3D_PEER;
import jcuda.driver.CUarray;
import jcuda.driver.CUcontext;
import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUgraphNode;
import jcuda.driver.CUmemAccessDesc;
import jcuda.driver.CUmodule;
import jcuda.driver.JITOptions;
import jcuda.jcublas.JCublas;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import jcuda.nvrtc.nvrtcProgram;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the driver API, the compilers and cuBLAS's first API refuse before C could overrun or follow it. */
class DriverGuardTest extends MockedBackend {

    @AfterEach
    void driverWasNotCalled() {
        verifyNoInteractions(driver, classic);
    }

    @Test
    void linearCopiesStayInTheirArray() {
        Pointer array = Pointer.to(new int[4]).withByteOffset(4);

        assertRefused(
                IndexOutOfBoundsException.class,
                "Parameter 'srcHost' of cuMemcpyHtoD needs 13 bytes at offset 4, but points to an array of 16 bytes",
                () -> cuMemcpyHtoD(deviceptr, array, 13));
        assertRefused(
                IndexOutOfBoundsException.class,
                "'dstHost' of cuMemcpyDtoHAsync",
                () -> cuMemcpyDtoHAsync(array, deviceptr, 13, null));
        assertRefused(
                IndexOutOfBoundsException.class,
                "'dstHost' of cuMemcpyAtoH",
                () -> cuMemcpyAtoH(array, new CUarray(), 0, -1));
        assertRefused(
                IndexOutOfBoundsException.class,
                "'A' of cublasSetMatrix",
                () -> JCublas.cublasSetMatrix(2, 2, 4, array, 2, device, 2));
    }

    @Test
    void boxesStayInTheirArray() {
        CUDA_MEMCPY2D rectangle = new CUDA_MEMCPY2D();
        rectangle.srcMemoryType = CU_MEMORYTYPE_HOST;
        rectangle.srcHost = Pointer.to(new byte[22]);
        rectangle.srcXInBytes = 1;
        rectangle.srcY = 1;
        rectangle.srcPitch = 10;
        rectangle.WidthInBytes = 2;
        rectangle.Height = 2;
        CUDA_MEMCPY3D_PEER box = new CUDA_MEMCPY3D_PEER();
        box.dstMemoryType = CU_MEMORYTYPE_HOST;
        box.dstHost = Pointer.to(ByteBuffer.allocateDirect(60));
        box.dstZ = 1;
        box.dstPitch = 10;
        box.dstHeight = 3;
        box.WidthInBytes = 1;
        box.Height = 1;
        box.Depth = 2;

        assertRefused(
                IndexOutOfBoundsException.class, "'srcHost' of cuMemcpy2D needs 23 bytes", () -> cuMemcpy2D(rectangle));
        assertRefused(
                IndexOutOfBoundsException.class,
                "'dstHost' of cuMemcpy3DPeer needs 61 bytes",
                () -> cuMemcpy3DPeer(box));
    }

    @Test
    void memoryThatOutlivesTheCallCannotBeAnArray() {
        String message = "Pointer must point to a direct buffer or native memory";
        Pointer array = Pointer.to(new byte[8]);
        CUDA_MEMCPY3D copy = new CUDA_MEMCPY3D();
        copy.dstMemoryType = CU_MEMORYTYPE_HOST;
        copy.dstHost = array;
        copy.WidthInBytes = 8;
        copy.Height = 1;
        copy.Depth = 1;
        CUgraphNode node = new CUgraphNode();

        assertRefused(
                IllegalArgumentException.class, "added with an array", () -> cuGraphMemcpyNodeSetParams(node, copy));
        assertRefused(
                IllegalArgumentException.class,
                "added with an array",
                () -> cuGraphExecMemcpyNodeSetParams(new CUgraphExec(), node, copy, null));
        assertRefused(IllegalArgumentException.class, message, () -> cuMemHostRegister(array, 8, 0));
        assertRefused(IllegalArgumentException.class, message, () -> cuMemHostGetFlags(new int[1], array));
        assertRefused(IllegalArgumentException.class, message, () -> cuMemHostGetDevicePointer(deviceptr, array, 0));
        copy.dstHost = Pointer.to(ByteBuffer.allocateDirect(7));
        assertRefused(IndexOutOfBoundsException.class, "needs 8 bytes", () -> cuGraphMemcpyNodeSetParams(node, copy));
    }

    @Test
    void outputsMustHaveRoom() {
        when(nvrtc.nvrtcGetCUBINSize(anyLong(), anyLong())).then(writing(1, 0, 100));
        when(nvrtc.nvrtcGetNumSupportedArchs(anyLong())).then(writing(0, 0, 3));
        when(ptxCompiler.nvPTXCompilerGetErrorLogSize(anyLong(), anyLong())).then(writing(1, 0, 100));
        Class<ArrayIndexOutOfBoundsException> tooShort = ArrayIndexOutOfBoundsException.class;

        assertRefused(
                tooShort, "needs 100 elements, but has 99", () -> nvrtcGetCUBIN(new nvrtcProgram(), new byte[99]));
        assertRefused(tooShort, "needs 3 elements", () -> nvrtcGetSupportedArchs(new int[2]));
        assertRefused(
                tooShort,
                "needs 100 elements",
                () -> nvPTXCompilerGetErrorLog(new nvPTXCompilerHandle(), new byte[99]));
        assertRefused(tooShort, "needs 5 elements", () -> JCublas.cublasSrotm(1, device, 1, device, 1, new float[4]));
        assertRefused(
                IndexOutOfBoundsException.class,
                "needs 8 bytes",
                () -> cuPointerGetAttribute(Pointer.to(new int[1]), CU_POINTER_ATTRIBUTE_RANGE_SIZE, deviceptr));
        verify(nvrtc, never()).nvrtcGetCUBIN(anyLong(), anyLong());
    }

    @Test
    void listsMustMatchTheirCount() {
        nvrtcProgram program = new nvrtcProgram();
        CUgraphNode[] one = {new CUgraphNode()};

        assertRefused(
                IllegalArgumentException.class,
                "must have 2 elements, but has 1",
                () -> cuGraphAddEmptyNode(one[0], new CUgraph(), one, 2));
        assertRefused(
                IllegalArgumentException.class,
                "must have 1 elements, but is null",
                () -> nvrtcCompileProgram(program, 1, null));
        assertRefused(
                NullPointerException.class,
                "'options[0]' is null",
                () -> nvrtcCompileProgram(program, 1, new String[1]));
        assertRefused(
                ArrayIndexOutOfBoundsException.class,
                "'desc'",
                () -> cuMemSetAccess(deviceptr, 1, new CUmemAccessDesc[0], -1));
        assertRefused(
                NullPointerException.class,
                "'desc[0]' is null",
                () -> cuMemSetAccess(deviceptr, 1, new CUmemAccessDesc[1], 1));
        assertRefused(
                IllegalArgumentException.class,
                "'data[0]' of cuPointerGetAttributes is a handle",
                () -> cuPointerGetAttributes(1, new int[] {1}, Pointer.to(new CUcontext()), deviceptr));
    }

    @ParameterizedTest
    @CsvSource({"5, takes a byte array", "17, is a list of addresses"})
    void numberIsRefusedWhereCudaWouldFollowIt(int key, String problem) {
        JITOptions options = new JITOptions();
        options.putInt(key, 4096);

        assertRefused(
                IllegalArgumentException.class,
                problem,
                () -> cuModuleLoadDataJIT(new CUmodule(), Pointer.to(new byte[1]), options));
    }

    @Test
    void complexObjectsMustBeThere() {
        cuComplex[] withGap = {cuComplex.cuCmplx(1, 2), null};

        assertRefused(
                ArrayIndexOutOfBoundsException.class,
                "needs 3 elements, but has 2",
                () -> JCublas.cublasSetVector(2, withGap, 0, 2, device, 1));
        assertRefused(
                ArrayIndexOutOfBoundsException.class,
                "no offset -1",
                () -> JCublas.cublasSetVector(1, withGap, -1, 1, device, 1));
        assertRefused(
                NullPointerException.class,
                "'y[1]' is null",
                () -> JCublas.cublasGetVector(2, device, 1, withGap, 0, 1));
    }
}
