package jcuda.compat.internal.copy.pipeline;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_HALF;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT8;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;

import jcuda.compat.internal.api.DriverApi;
import jcuda.compat.internal.api.DriverLayouts.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.shape.Shape;
import org.jspecify.annotations.Nullable;

/**
 * Where a copy begins in a CUDA array.
 *
 * @param x in bytes
 */
public record CudaArrayCorner(long array, long x, long y, long z, Form form) {
    /** What the caller's function copies. */
    public enum Form {
        /** A run of bytes that goes on from row to row. */
        RUN,
        RECTANGLE,
        BOX
    }

    /** The box that the copy covers, or null unless it plainly consists of whole elements of the array. */
    @Nullable
    Shape boxOf(Shape copied, DriverApi driver, Frame frame) {
        long descriptor = frame.zeroed(CUDA_ARRAY3D_DESCRIPTOR.BYTES);
        if (driver.cuArray3DGetDescriptor_v2(descriptor, array) != 0) {
            return null;
        }
        long elementBytes = channelBytes(memory().getInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Format))
                * memory().getInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.NumChannels);
        long rowBytes = elementBytes * memory().getLong(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Width);
        long height = memory().getLong(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Height);
        long depth = memory().getLong(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Depth);
        if (rowBytes == 0 || (form != Form.BOX && depth != 0) || (form == Form.RUN && copied.width() % rowBytes != 0)) {
            return null;
        }
        Shape box = form == Form.RUN
                ? Shape.box(rowBytes, copied.width() / rowBytes, 1)
                : Shape.box(copied.width(), copied.rows(), copied.planes());
        boolean fits = Shape.plus(x, box.width()) <= rowBytes
                && Shape.plus(y, box.rows()) <= Math.max(height, 1)
                && Shape.plus(z, box.planes()) <= Math.max(depth, 1);
        return fits && x % elementBytes == 0 && box.width() % elementBytes == 0 ? box : null;
    }

    /** It is 0 for the compressed and planar formats. */
    private static long channelBytes(int format) {
        return switch (format) {
            case CU_AD_FORMAT_UNSIGNED_INT8, CU_AD_FORMAT_SIGNED_INT8 -> Byte.BYTES;
            case CU_AD_FORMAT_UNSIGNED_INT16, CU_AD_FORMAT_SIGNED_INT16, CU_AD_FORMAT_HALF -> Short.BYTES;
            case CU_AD_FORMAT_UNSIGNED_INT32, CU_AD_FORMAT_SIGNED_INT32, CU_AD_FORMAT_FLOAT -> Integer.BYTES;
            default -> 0;
        };
    }
}
