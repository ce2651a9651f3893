package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CudaArray;
import jcuda.compat.cpu.internal.device.Transfer;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.internal.shape.Shape;

/** The copies that name a CUDA array among their parameters. */
final class ArrayCopies {
    private ArrayCopies() {}

    @Implements("cudaMemcpy2DToArray")
    static void rectangleIn(
            Api api, long array, long x, long y, long from, long pitch, long width, long rows, int kind) {
        Shape size = Shape.box(width, rows, 1);
        into(get(array).box(size, x, y, 0), from, pitch, size, kind).copy(api);
    }

    @Implements("cudaMemcpy2DToArrayAsync")
    static void rectangleIn(
            Api api, long array, long x, long y, long from, long pitch, long width, long rows, int kind, long stream) {
        Shape size = Shape.box(width, rows, 1);
        into(get(array).box(size, x, y, 0), from, pitch, size, kind).copy(api, stream);
    }

    @Implements("cudaMemcpy2DFromArray")
    static void rectangleOut(
            Api api, long to, long pitch, long array, long x, long y, long width, long rows, int kind) {
        Shape size = Shape.box(width, rows, 1);
        outOf(get(array).box(size, x, y, 0), to, pitch, size, kind).copy(api);
    }

    @Implements("cudaMemcpy2DFromArrayAsync")
    static void rectangleOut(
            Api api, long to, long pitch, long array, long x, long y, long width, long rows, int kind, long stream) {
        Shape size = Shape.box(width, rows, 1);
        outOf(get(array).box(size, x, y, 0), to, pitch, size, kind).copy(api, stream);
    }

    @Implements("cudaMemcpy2DArrayToArray")
    static void rectangleAcross(
            Api api, long to, long toX, long toY, long from, long x, long y, long width, long rows, int kind) {
        Shape size = Shape.box(width, rows, 1);
        Direction.of(kind, size, true, true);
        new Route(get(to).box(size, toX, toY, 0), get(from).box(size, x, y, 0)).copy(api);
    }

    @Implements("cudaMemcpyToArray")
    static void runIn(Api api, long array, long x, long y, long from, long bytes, int kind) {
        into(get(array).run(bytes, x, y), from, 0, Shape.linear(bytes), kind).copy(api);
    }

    @Implements("cudaMemcpyToArrayAsync")
    static void runIn(Api api, long array, long x, long y, long from, long bytes, int kind, long stream) {
        into(get(array).run(bytes, x, y), from, 0, Shape.linear(bytes), kind).copy(api, stream);
    }

    @Implements("cudaMemcpyFromArray")
    static void runOut(Api api, long to, long array, long x, long y, long bytes, int kind) {
        outOf(get(array).run(bytes, x, y), to, 0, Shape.linear(bytes), kind).copy(api);
    }

    @Implements("cudaMemcpyFromArrayAsync")
    static void runOut(Api api, long to, long array, long x, long y, long bytes, int kind, long stream) {
        outOf(get(array).run(bytes, x, y), to, 0, Shape.linear(bytes), kind).copy(api, stream);
    }

    @Implements("cudaMemcpyArrayToArray")
    static void runAcross(Api api, long to, long toX, long toY, long from, long x, long y, long bytes, int kind) {
        Direction.of(kind, Shape.linear(bytes), true, true);
        new Route(get(to).run(bytes, toX, toY), get(from).run(bytes, x, y)).copy(api);
    }

    // The driver's functions stay within the first row.

    @Implements("cuMemcpyHtoA")
    static void fromHost(Api api, long array, long x, long from, long bytes) {
        rectangleIn(api, array, x, 0, from, 0, bytes, 1, cudaMemcpyHostToDevice);
    }

    @Implements("cuMemcpyHtoAAsync")
    static void fromHost(Api api, long array, long x, long from, long bytes, long stream) {
        rectangleIn(api, array, x, 0, from, 0, bytes, 1, cudaMemcpyHostToDevice, stream);
    }

    @Implements("cuMemcpyAtoH")
    static void toHost(Api api, long to, long array, long x, long bytes) {
        rectangleOut(api, to, 0, array, x, 0, bytes, 1, cudaMemcpyDeviceToHost);
    }

    @Implements("cuMemcpyAtoHAsync")
    static void toHost(Api api, long to, long array, long x, long bytes, long stream) {
        rectangleOut(api, to, 0, array, x, 0, bytes, 1, cudaMemcpyDeviceToHost, stream);
    }

    @Implements("cuMemcpyDtoA")
    static void fromDevice(Api api, long array, long x, long from, long bytes) {
        rectangleIn(api, array, x, 0, from, 0, bytes, 1, cudaMemcpyDeviceToDevice);
    }

    @Implements("cuMemcpyAtoD")
    static void toDevice(Api api, long to, long array, long x, long bytes) {
        rectangleOut(api, to, 0, array, x, 0, bytes, 1, cudaMemcpyDeviceToDevice);
    }

    @Implements("cuMemcpyAtoA")
    static void across(Api api, long to, long toX, long from, long x, long bytes) {
        rectangleAcross(api, to, toX, 0, from, x, 0, bytes, 1, cudaMemcpyDeviceToDevice);
    }

    private static CudaArray get(long handle) {
        return CudaArray.HANDLES.get(handle);
    }

    private static Route into(Transfer.End array, long from, long pitch, Shape size, int kind) {
        return new Route(
                array,
                RuntimeBoxCopies.rectangle(
                        from, pitch, size, Direction.of(kind, size, true, false).fromDevice()));
    }

    private static Route outOf(Transfer.End array, long to, long pitch, Shape size, int kind) {
        return new Route(
                RuntimeBoxCopies.rectangle(
                        to, pitch, size, Direction.of(kind, size, false, true).toDevice()),
                array);
    }
}
