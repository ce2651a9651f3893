package jcuda.runtime;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.OptionalLong;
import jcuda.compat.internal.api.RuntimeApi;
import jcuda.compat.internal.api.RuntimeLayouts.CudaChannelFormatDesc;
import jcuda.compat.internal.api.RuntimeLayouts.CudaMemcpy3DParms;
import jcuda.compat.internal.api.RuntimeLayouts.CudaPitchedPtr;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.copy.Copy;
import jcuda.compat.internal.copy.Geometry;
import jcuda.compat.internal.copy.pipeline.CudaArrayCorner;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.pointer.PointerArguments;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/** The hand-written bodies of the 3D copies, whose pointers and sizes lie inside a struct. */
final class RuntimeBoxCopyBodies {
    /** A compressed format stores a square of this many texels each way as one block. */
    private static final int BLOCK_SIDE = 4;

    private RuntimeBoxCopyBodies() {}

    static int cudaMemcpy3D(cudaMemcpy3DParms box) {
        return copy("cudaMemcpy3D", box, OptionalLong.empty());
    }

    static int cudaMemcpy3DAsync(cudaMemcpy3DParms box, @Nullable cudaStream_t stream) {
        return copy("cudaMemcpy3DAsync", box, OptionalLong.of(PointerArguments.handle(stream)));
    }

    private static int copy(String function, cudaMemcpy3DParms box, OptionalLong stream) {
        try (Frame frame = Frame.open()) {
            long struct = Structs.write(frame, function, box, frame.zeroed(CudaMemcpy3DParms.BYTES));
            // Reading it back turns null members into zeros, and fixes the sizes that are checked below.
            cudaMemcpy3DParms fixed = Structs.read(struct, new cudaMemcpy3DParms());

            // With an array at either end, the width counts that array's elements. So does x, also at the other end,
            // although NVIDIA's documentation has it in bytes there.
            long elementBytes = 1;
            long array = PointerArguments.handle(
                    PointerArguments.handle(fixed.srcArray) != 0 ? fixed.srcArray : fixed.dstArray);
            if (array != 0) {
                long format = frame.zeroed(CudaChannelFormatDesc.BYTES);
                int status = Backend.RUNTIME.get().cudaGetChannelDesc(format, array);
                if (status != cudaError.cudaSuccess) {
                    return status;
                }
                cudaChannelFormatDesc bits = Structs.read(format, new cudaChannelFormatDesc());
                elementBytes = ((long) bits.x + bits.y + bits.z + bits.w) / Byte.SIZE;
                if (blockBytes(bits.f) != 0) {
                    elementBytes = blockBytes(bits.f);
                    fixed.extent.width = blocks(fixed.extent.width);
                    fixed.extent.height = blocks(fixed.extent.height);
                }
            }

            Shape target = Geometry.boxIn(fixed.dstPtr, fixed.dstPos, fixed.extent, elementBytes);
            Shape source = Geometry.boxIn(fixed.srcPtr, fixed.srcPos, fixed.extent, elementBytes);
            cudaPos place = PointerArguments.handle(fixed.srcArray) != 0 ? fixed.srcPos : fixed.dstPos;
            CudaArrayCorner corner = array == 0
                    ? null
                    : new CudaArrayCorner(
                            array, Shape.times(place.x, elementBytes), place.y, place.z, CudaArrayCorner.Form.BOX);
            Copy copy = new Copy(function, new Geometry(fixed.kind, target, source).at(corner))
                    .to("dstPtr", box.dstPtr == null ? null : box.dstPtr.ptr)
                    .from("srcPtr", box.srcPtr == null ? null : box.srcPtr.ptr);
            stream.ifPresent(copy::on);
            return copy.run((dst, src) -> {
                memory().putLong(struct + CudaMemcpy3DParms.dstPtr + CudaPitchedPtr.ptr, dst);
                memory().putLong(struct + CudaMemcpy3DParms.srcPtr + CudaPitchedPtr.ptr, src);
                RuntimeApi runtime = Backend.RUNTIME.get();
                return stream.isPresent()
                        ? runtime.cudaMemcpy3DAsync(struct, stream.getAsLong())
                        : runtime.cudaMemcpy3D(struct);
            });
        }
    }

    /** The bytes of a block, or 0 if the format is not compressed. The extent counts texels, and all else blocks. */
    private static int blockBytes(int format) {
        return switch (format) {
            case cudaChannelFormatKind.cudaChannelFormatKindUnsignedBlockCompressed1,
                    cudaChannelFormatKind.cudaChannelFormatKindUnsignedBlockCompressed1SRGB,
                    cudaChannelFormatKind.cudaChannelFormatKindUnsignedBlockCompressed4,
                    cudaChannelFormatKind.cudaChannelFormatKindSignedBlockCompressed4 -> 8;
            default ->
                format >= cudaChannelFormatKind.cudaChannelFormatKindUnsignedBlockCompressed1
                                && format <= cudaChannelFormatKind.cudaChannelFormatKindUnsignedBlockCompressed7SRGB
                        ? 16
                        : 0;
        };
    }

    private static long blocks(long texels) {
        return texels <= 0 ? texels : (texels - 1) / BLOCK_SIDE + 1;
    }
}
