package jcuda.compat.cpu.internal.cuda;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.JCuda.cudaArrayCubemap;
import static jcuda.runtime.JCuda.cudaArrayLayered;
import static jcuda.runtime.JCuda.cudaArraySurfaceLoadStore;
import static jcuda.runtime.JCuda.cudaArrayTextureGather;

import jcuda.compat.cpu.internal.device.Api;
import jcuda.compat.cpu.internal.device.CpuContext;
import jcuda.compat.cpu.internal.device.CudaArray;
import jcuda.compat.cpu.internal.dispatch.Implements;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.memory.Allocation;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.cpu.internal.memory.Kind;
import jcuda.compat.internal.api.DriverLayouts.CUDA_ARRAY3D_DESCRIPTOR;
import jcuda.compat.internal.api.DriverLayouts.CUDA_ARRAY_DESCRIPTOR;
import jcuda.compat.internal.api.RuntimeLayouts.CudaExtent;
import jcuda.compat.internal.shape.Shape;

/** The life of CUDA arrays. */
final class CudaArrays {
    /** The flags that change nothing about an array's bytes. */
    private static final int PLAIN_FLAGS =
            cudaArrayLayered | cudaArraySurfaceLoadStore | cudaArrayCubemap | cudaArrayTextureGather;

    private CudaArrays() {}

    @Implements("cudaMallocArray")
    static void allocate(CpuContext context, long array, long description, long width, long height, int flags) {
        ArrayFormat format = ArrayFormat.at(description);
        create(context, array, format, ArrayFormat.channelsAt(description), Shape.box(width, height, 0), flags);
    }

    @Implements("cudaMalloc3DArray")
    static void allocate3D(CpuContext context, long array, long description, long extent, int flags) {
        ArrayFormat format = ArrayFormat.at(description);
        create(
                context,
                array,
                format,
                ArrayFormat.channelsAt(description),
                RuntimeBoxCopies.extentAt(extent, 1),
                flags);
    }

    @Implements("cuArrayCreate")
    static void create(CpuContext context, long array, long descriptor) {
        Host.checked("the descriptor", descriptor, CUDA_ARRAY_DESCRIPTOR.BYTES);
        long width = memory().getLong(descriptor + CUDA_ARRAY_DESCRIPTOR.Width);
        long height = memory().getLong(descriptor + CUDA_ARRAY_DESCRIPTOR.Height);
        ArrayFormat format = ArrayFormat.of(memory().getInt(descriptor + CUDA_ARRAY_DESCRIPTOR.Format));
        int channels = memory().getInt(descriptor + CUDA_ARRAY_DESCRIPTOR.NumChannels);
        create(context, array, format, channels, Shape.box(width, height, 0), 0);
    }

    @Implements("cuArray3DCreate")
    static void create3D(CpuContext context, long array, long descriptor) {
        Host.checked("the descriptor", descriptor, CUDA_ARRAY3D_DESCRIPTOR.BYTES);
        create(
                context,
                array,
                ArrayFormat.of(memory().getInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Format)),
                memory().getInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.NumChannels),
                RuntimeBoxCopies.extentAt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Width, 1),
                memory().getInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Flags));
    }

    @Implements({"cuArrayDestroy", "cudaFreeArray"})
    static void destroy(Api api, long array) {
        if (array != 0 || api == Api.DRIVER) {
            DeviceMemory.freeWhenIdle(CudaArray.HANDLES.get(array).allocation().address(), Kind.DEVICE);
            CudaArray.HANDLES.remove(array);
        }
    }

    @Implements("cudaGetChannelDesc")
    static void channels(long description, long handle) {
        CudaArray array = CudaArray.HANDLES.get(handle);
        ArrayFormat.of(array.format()).describe(description, array.channels());
    }

    @Implements("cudaArrayGetInfo")
    static void info(long description, long extent, long flags, long handle) {
        CudaArray array = CudaArray.HANDLES.get(handle);
        if (description != 0) {
            channels(description, handle);
        }
        if (extent != 0) {
            Host.putLong(extent + CudaExtent.width, array.width());
            Host.putLong(extent + CudaExtent.height, array.height());
            Host.putLong(extent + CudaExtent.depth, array.depth());
        }
        Host.putIntIfWanted(flags, array.flags());
    }

    @Implements("cuArrayGetDescriptor")
    static void descriptor(long descriptor, long handle) {
        CudaArray array = CudaArray.HANDLES.get(handle);
        Host.putLong(descriptor + CUDA_ARRAY_DESCRIPTOR.Width, array.width());
        Host.putLong(descriptor + CUDA_ARRAY_DESCRIPTOR.Height, array.height());
        Host.putInt(descriptor + CUDA_ARRAY_DESCRIPTOR.Format, array.format());
        Host.putInt(descriptor + CUDA_ARRAY_DESCRIPTOR.NumChannels, array.channels());
    }

    @Implements("cuArray3DGetDescriptor")
    static void descriptor3D(long descriptor, long handle) {
        CudaArray array = CudaArray.HANDLES.get(handle);
        info(0, descriptor + CUDA_ARRAY3D_DESCRIPTOR.Width, descriptor + CUDA_ARRAY3D_DESCRIPTOR.Flags, handle);
        Host.putInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.Format, array.format());
        Host.putInt(descriptor + CUDA_ARRAY3D_DESCRIPTOR.NumChannels, array.channels());
    }

    /** Takes the size in elements, with 0 for a dimension that the array lacks. */
    private static void create(
            CpuContext context, long array, ArrayFormat format, int channels, Shape size, int flags) {
        if ((flags & ~PLAIN_FLAGS) != 0) {
            throw Status.NOT_SUPPORTED.because("arrays with the flags " + flags + " need a GPU");
        }
        long elementBytes = format.elementBytes(channels);
        StatusException.require(
                size.width() > 0 && size.rows() >= 0 && size.planes() >= 0, "the array has no elements");
        Shape bytes = Shape.box(
                Shape.times(size.width(), elementBytes), Math.max(size.rows(), 1), Math.max(size.planes(), 1));
        Allocation allocation = context.allocate(Kind.DEVICE, bytes.end(), 0, 0);
        CudaArray created =
                new CudaArray(allocation, format.code(), channels, size.width(), size.rows(), size.planes(), flags);
        Host.putLong(array, CudaArray.HANDLES.add(created));
    }
}
