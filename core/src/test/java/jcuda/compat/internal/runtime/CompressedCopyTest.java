package jcuda.compat.internal.runtime;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.util.List;
import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.compat.internal.api.RuntimeLayouts.CudaMemcpy3DParms;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPitchedPtr;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPos;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.shape.Shape;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The runtime counts the texels of a compressed array, where the driver wants bytes and rows of blocks. */
class CompressedCopyTest {
    @ParameterizedTest
    @CsvSource({"145, 64, 128, 16, 8, 1", "149, 64, 256, 16, 16, 1", "145, 6, 16, 2, 8, 1", "1, 64, 256, 64, 28, 7"})
    void squareOfTexelsBecomesRowsOfElements(int format, long texels, long rowBytes, long rows, long x, long y) {
        InvocationHandler describer = (proxy, function, given) -> {
            memory().putInt((long) given[0] + CUDA_ARRAY3D_DESCRIPTOR.Format, format);
            memory().putInt((long) given[0] + CUDA_ARRAY3D_DESCRIPTOR.NumChannels, 4);
            return 0;
        };
        DriverApi driver = (DriverApi)
                Proxy.newProxyInstance(getClass().getClassLoader(), new Class<?>[] {DriverApi.class}, describer);
        try (Frame frame = Frame.open()) {
            long source = frame.zeroed(CudaMemcpy3DParms.BYTES);
            long target = source + CudaMemcpy3DParms.dstArray;
            memory().putLong(target, 1);
            memory().putLong(source + CudaMemcpy3DParms.srcPtr + CudaPitchedPtr.ptr, 0x1000);
            memory().putLong(source + CudaMemcpy3DParms.srcPtr + CudaPitchedPtr.pitch, rowBytes);
            memory().putLong(source + CudaMemcpy3DParms.dstPos + CudaPos.x, 7);
            memory().putLong(source + CudaMemcpy3DParms.dstPos + CudaPos.y, 7);

            BoxCopy copy = BoxCopy.of(driver, target, source, Shape.box(texels, texels, 1), cudaMemcpyHostToDevice);

            assertEquals(
                    List.of(rowBytes, rows),
                    List.of(copy.size().width(), copy.size().rows()));
            assertEquals(List.of(x, y), List.of(copy.target().x(), copy.target().y()));
        }
    }
}
