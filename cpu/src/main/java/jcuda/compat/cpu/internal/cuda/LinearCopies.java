package jcuda.compat.cpu.internal.cuda;

import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDefault;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToDevice;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyDeviceToHost;
import static jcuda.runtime.cudaMemcpyKind.cudaMemcpyHostToDevice;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.device.Transfer;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.internal.shape.Shape;

/** The copies of one run of bytes. */
final class LinearCopies {
    private LinearCopies() {}

    @Implements("cudaMemcpy")
    static void ofKind(Api api, long target, long source, long bytes, int kind) {
        route(target, source, bytes, kind).copy(api);
    }

    @Implements("cudaMemcpyAsync")
    static void ofKind(Api api, long target, long source, long bytes, int kind, long stream) {
        route(target, source, bytes, kind).copy(api, stream);
    }

    @Implements("cuMemcpy")
    static void anywhere(Api api, long target, long source, long bytes) {
        ofKind(api, target, source, bytes, cudaMemcpyDefault);
    }

    @Implements("cuMemcpyAsync")
    static void anywhere(Api api, long target, long source, long bytes, long stream) {
        ofKind(api, target, source, bytes, cudaMemcpyDefault, stream);
    }

    @Implements("cuMemcpyHtoD")
    static void upload(Api api, long target, long source, long bytes) {
        ofKind(api, target, source, bytes, cudaMemcpyHostToDevice);
    }

    @Implements("cuMemcpyHtoDAsync")
    static void upload(Api api, long target, long source, long bytes, long stream) {
        ofKind(api, target, source, bytes, cudaMemcpyHostToDevice, stream);
    }

    @Implements("cuMemcpyDtoH")
    static void download(Api api, long target, long source, long bytes) {
        ofKind(api, target, source, bytes, cudaMemcpyDeviceToHost);
    }

    @Implements("cuMemcpyDtoHAsync")
    static void download(Api api, long target, long source, long bytes, long stream) {
        ofKind(api, target, source, bytes, cudaMemcpyDeviceToHost, stream);
    }

    @Implements("cuMemcpyDtoD")
    static void withinDevice(Api api, long target, long source, long bytes) {
        ofKind(api, target, source, bytes, cudaMemcpyDeviceToDevice);
    }

    @Implements("cuMemcpyDtoDAsync")
    static void withinDevice(Api api, long target, long source, long bytes, long stream) {
        ofKind(api, target, source, bytes, cudaMemcpyDeviceToDevice, stream);
    }

    @Implements("{cu,cuda}MemcpyPeer")
    static void toPeer(Api api, long target, long targetPeer, long source, long sourcePeer, long bytes) {
        toPeer(api, target, targetPeer, source, sourcePeer, bytes, 0);
    }

    @Implements("{cu,cuda}MemcpyPeerAsync")
    static void toPeer(Api api, long target, long targetPeer, long source, long sourcePeer, long bytes, long stream) {
        requirePeers(api, targetPeer, sourcePeer);
        withinDevice(api, target, source, bytes, stream);
    }

    /** The runtime names a peer by its device, and the driver by its context. */
    static void requirePeers(Api api, long... peers) {
        for (long peer : peers) {
            if (api == Api.RUNTIME) {
                DeviceFunctions.require((int) peer);
            } else if (peer != 0) {
                CpuContext.HANDLES.get(peer);
            }
        }
    }

    private static Route route(long target, long source, long bytes, int kind) {
        Shape shape = Shape.linear(bytes);
        Direction direction = Direction.of(kind, shape);
        return new Route(
                new Transfer.End(target, shape, direction.toDevice()),
                new Transfer.End(source, shape, direction.fromDevice()));
    }
}
