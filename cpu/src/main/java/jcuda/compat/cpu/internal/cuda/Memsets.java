package jcuda.compat.cpu.internal.cuda;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CpuStream;
import jcuda.compat.cpu.internal.device.Fill;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.internal.shape.Shape;

/** The memsets. None of them waits for the device, unless it sets host memory and takes no stream. */
final class Memsets {
    /** What the functions without a stream are given for one. No handle has this value. */
    private static final long SYNCHRONOUS = -1;

    private Memsets() {}

    @Implements({"cuMemsetD8", "cudaMemset"})
    static void bytes(Api api, long address, int value, long count) {
        bytes(api, address, value, count, SYNCHRONOUS);
    }

    @Implements({"cuMemsetD8Async", "cudaMemsetAsync"})
    static void bytes(Api api, long address, int value, long count, long stream) {
        byteRows(api, address, 0, value, count, 1, stream);
    }

    @Implements({"cuMemsetD2D8", "cudaMemset2D"})
    static void byteRows(Api api, long address, long pitch, int value, long width, long rows) {
        byteRows(api, address, pitch, value, width, rows, SYNCHRONOUS);
    }

    @Implements({"cuMemsetD2D8Async", "cudaMemset2DAsync"})
    static void byteRows(Api api, long address, long pitch, int value, long width, long rows, long stream) {
        fill(api, stream, address, Shape.pitched(width, rows, pitch), value, Byte.BYTES);
    }

    @Implements("cuMemsetD16")
    static void shorts(Api api, long address, int value, long count) {
        shorts(api, address, value, count, SYNCHRONOUS);
    }

    @Implements("cuMemsetD16Async")
    static void shorts(Api api, long address, int value, long count, long stream) {
        shortRows(api, address, 0, value, count, 1, stream);
    }

    @Implements("cuMemsetD2D16")
    static void shortRows(Api api, long address, long pitch, int value, long width, long rows) {
        shortRows(api, address, pitch, value, width, rows, SYNCHRONOUS);
    }

    @Implements("cuMemsetD2D16Async")
    static void shortRows(Api api, long address, long pitch, int value, long width, long rows, long stream) {
        fill(api, stream, address, Shape.pitched(Shape.times(width, Short.BYTES), rows, pitch), value, Short.BYTES);
    }

    @Implements("cuMemsetD32")
    static void ints(Api api, long address, int value, long count) {
        ints(api, address, value, count, SYNCHRONOUS);
    }

    @Implements("cuMemsetD32Async")
    static void ints(Api api, long address, int value, long count, long stream) {
        intRows(api, address, 0, value, count, 1, stream);
    }

    @Implements("cuMemsetD2D32")
    static void intRows(Api api, long address, long pitch, int value, long width, long rows) {
        intRows(api, address, pitch, value, width, rows, SYNCHRONOUS);
    }

    @Implements("cuMemsetD2D32Async")
    static void intRows(Api api, long address, long pitch, int value, long width, long rows, long stream) {
        fill(api, stream, address, Shape.pitched(Shape.times(width, Integer.BYTES), rows, pitch), value, Integer.BYTES);
    }

    @Implements("cudaMemset3D")
    static void box(Api api, long box, int value, long extent) {
        box(api, box, value, extent, SYNCHRONOUS);
    }

    @Implements("cudaMemset3DAsync")
    static void box(Api api, long box, int value, long extent, long stream) {
        Shape size = RuntimeBoxCopies.extentAt(extent, 1);
        Pitched target = Pitched.at(box);
        StatusException.require(size.planes() <= 1 || size.rows() <= target.rows(), "the box has more rows than ysize");
        fill(api, stream, target.address(), size.within(target.pitch(), target.rows(), 0, 0, 0), value, Byte.BYTES);
    }

    private static void fill(Api api, long stream, long address, Shape shape, int value, int elementBytes) {
        CpuStream queue = api.stream(stream == SYNCHRONOUS ? 0 : stream);
        if (shape.isEmpty()) {
            return;
        }
        Fill fill = new Fill(address, shape, value, elementBytes);
        if (stream == SYNCHRONOUS) {
            fill.now(queue);
        } else {
            queue.submit(fill);
        }
    }
}
