package jcuda.compat.cpu.internal.cuda;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS;
import static jcuda.driver.CUdevice_attribute.CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrAsyncEngineCount;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrCanMapHostMemory;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrCanUseHostPointerForRegisteredMem;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrClockRate;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeCapabilityMajor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrComputeCapabilityMinor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrConcurrentKernels;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrConcurrentManagedAccess;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrCooperativeLaunch;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrGlobalMemoryBusWidth;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrGpuOverlap;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrHostRegisterSupported;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrManagedMemory;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxBlockDimX;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxBlockDimY;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxBlockDimZ;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxBlocksPerMultiprocessor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxGridDimX;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxGridDimY;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxGridDimZ;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxPitch;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxRegistersPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxRegistersPerMultiprocessor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxSharedMemoryPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxSharedMemoryPerBlockOptin;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxSharedMemoryPerMultiprocessor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxThreadsPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMaxThreadsPerMultiProcessor;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMemoryClockRate;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMemoryPoolsSupported;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrMultiProcessorCount;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrReservedSharedMemoryPerBlock;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrSingleToDoublePrecisionPerfRatio;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrStreamPrioritiesSupported;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrTextureAlignment;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrTotalConstantMemory;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrUnifiedAddressing;
import static jcuda.runtime.cudaDeviceAttr.cudaDevAttrWarpSize;

import java.util.List;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.dispatch.StatusException;
import jcuda.compat.cpu.internal.kernel.LaunchLimits;
import jcuda.compat.internal.api.RuntimeLayouts.CudaDeviceProp;

/**
 * An attribute of the device, and its place in {@code cudaDeviceProp}. The runtime and the driver number them alike.
 * One that is not listed is 0, as all those of textures are.
 */
record Attribute(int code, int offset, int bytes, int value) {
    static final int PITCH_UNIT = 512;

    private static final int NOT_A_PROPERTY = -1;
    private static final int LAST_CODE = 147;
    private static final int INT = Integer.BYTES;
    private static final int SIZE = Long.BYTES;

    private static final List<Attribute> TRUE_OF_THE_CPU = List.of(
            new Attribute(
                    cudaDevAttrMultiProcessorCount, CudaDeviceProp.multiProcessorCount, INT, LaunchLimits.PROCESSORS),
            new Attribute(cudaDevAttrMaxPitch, CudaDeviceProp.memPitch, SIZE, Integer.MAX_VALUE),
            new Attribute(cudaDevAttrTextureAlignment, CudaDeviceProp.textureAlignment, SIZE, PITCH_UNIT),
            new Attribute(cudaDevAttrGpuOverlap, CudaDeviceProp.deviceOverlap, INT, 1),
            new Attribute(cudaDevAttrAsyncEngineCount, CudaDeviceProp.asyncEngineCount, INT, 2),
            new Attribute(cudaDevAttrConcurrentKernels, CudaDeviceProp.concurrentKernels, INT, 1),
            new Attribute(cudaDevAttrCooperativeLaunch, CudaDeviceProp.cooperativeLaunch, INT, 1),
            new Attribute(cudaDevAttrCanMapHostMemory, CudaDeviceProp.canMapHostMemory, INT, 1),
            new Attribute(cudaDevAttrUnifiedAddressing, CudaDeviceProp.unifiedAddressing, INT, 1),
            new Attribute(cudaDevAttrManagedMemory, CudaDeviceProp.managedMemory, INT, 1),
            new Attribute(cudaDevAttrConcurrentManagedAccess, CudaDeviceProp.concurrentManagedAccess, INT, 1),
            new Attribute(cudaDevAttrHostRegisterSupported, CudaDeviceProp.hostRegisterSupported, INT, 1),
            new Attribute(
                    cudaDevAttrCanUseHostPointerForRegisteredMem,
                    CudaDeviceProp.canUseHostPointerForRegisteredMem,
                    INT,
                    1),
            new Attribute(cudaDevAttrMemoryPoolsSupported, CudaDeviceProp.memoryPoolsSupported, INT, 1),
            new Attribute(cudaDevAttrStreamPrioritiesSupported, CudaDeviceProp.streamPrioritiesSupported, INT, 1),
            new Attribute(CU_DEVICE_ATTRIBUTE_CAN_USE_64_BIT_STREAM_MEM_OPS, NOT_A_PROPERTY, INT, 1),
            new Attribute(CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR, NOT_A_PROPERTY, INT, 1));

    /** Programs compare these, and size their launches by them. 7.5 is the oldest in CUDA 13. */
    private static final List<Attribute> NOMINAL = List.of(
            new Attribute(cudaDevAttrComputeCapabilityMajor, CudaDeviceProp.major, INT, 7),
            new Attribute(cudaDevAttrComputeCapabilityMinor, CudaDeviceProp.minor, INT, 5),
            new Attribute(cudaDevAttrWarpSize, CudaDeviceProp.warpSize, INT, LaunchLimits.WARP),
            new Attribute(
                    cudaDevAttrMaxThreadsPerBlock, CudaDeviceProp.maxThreadsPerBlock, INT, LaunchLimits.BLOCK_THREADS),
            new Attribute(cudaDevAttrMaxBlockDimX, CudaDeviceProp.maxThreadsDim, INT, LaunchLimits.BLOCK_THREADS),
            new Attribute(cudaDevAttrMaxBlockDimY, CudaDeviceProp.maxThreadsDim + INT, INT, LaunchLimits.BLOCK_THREADS),
            new Attribute(
                    cudaDevAttrMaxBlockDimZ, CudaDeviceProp.maxThreadsDim + 2 * INT, INT, LaunchLimits.BLOCK_DEPTH),
            new Attribute(cudaDevAttrMaxGridDimX, CudaDeviceProp.maxGridSize, INT, Integer.MAX_VALUE),
            new Attribute(cudaDevAttrMaxGridDimY, CudaDeviceProp.maxGridSize + INT, INT, LaunchLimits.GRID_HEIGHT),
            new Attribute(cudaDevAttrMaxGridDimZ, CudaDeviceProp.maxGridSize + 2 * INT, INT, LaunchLimits.GRID_HEIGHT),
            new Attribute(
                    cudaDevAttrMaxSharedMemoryPerBlock,
                    CudaDeviceProp.sharedMemPerBlock,
                    SIZE,
                    LaunchLimits.SHARED_BYTES),
            new Attribute(cudaDevAttrTotalConstantMemory, CudaDeviceProp.totalConstMem, SIZE, 64 << 10),
            new Attribute(
                    cudaDevAttrMaxRegistersPerBlock,
                    CudaDeviceProp.regsPerBlock,
                    INT,
                    LaunchLimits.PROCESSOR_REGISTERS),
            new Attribute(
                    cudaDevAttrMaxThreadsPerMultiProcessor,
                    CudaDeviceProp.maxThreadsPerMultiProcessor,
                    INT,
                    LaunchLimits.PROCESSOR_THREADS),
            new Attribute(
                    cudaDevAttrMaxBlocksPerMultiprocessor,
                    CudaDeviceProp.maxBlocksPerMultiProcessor,
                    INT,
                    LaunchLimits.PROCESSOR_BLOCKS),
            new Attribute(
                    cudaDevAttrMaxSharedMemoryPerBlockOptin,
                    CudaDeviceProp.sharedMemPerBlockOptin,
                    SIZE,
                    LaunchLimits.OPT_IN_SHARED_BYTES),
            new Attribute(
                    cudaDevAttrMaxSharedMemoryPerMultiprocessor,
                    CudaDeviceProp.sharedMemPerMultiprocessor,
                    SIZE,
                    LaunchLimits.PROCESSOR_SHARED_BYTES),
            new Attribute(
                    cudaDevAttrReservedSharedMemoryPerBlock,
                    CudaDeviceProp.reservedSharedMemPerBlock,
                    SIZE,
                    LaunchLimits.RESERVED_SHARED_BYTES),
            new Attribute(
                    cudaDevAttrMaxRegistersPerMultiprocessor,
                    CudaDeviceProp.regsPerMultiprocessor,
                    INT,
                    LaunchLimits.PROCESSOR_REGISTERS),
            new Attribute(cudaDevAttrClockRate, CudaDeviceProp.clockRate, INT, 1_000_000),
            new Attribute(cudaDevAttrMemoryClockRate, CudaDeviceProp.memoryClockRate, INT, 1_000_000),
            new Attribute(cudaDevAttrGlobalMemoryBusWidth, CudaDeviceProp.memoryBusWidth, INT, 64),
            new Attribute(
                    cudaDevAttrSingleToDoublePrecisionPerfRatio,
                    CudaDeviceProp.singleToDoublePrecisionPerfRatio,
                    INT,
                    2));

    static int valueOf(int code) {
        StatusException.requireWithin("the attribute", code, 1, LAST_CODE);
        return all().filter(attribute -> attribute.code == code)
                .mapToInt(Attribute::value)
                .findFirst()
                .orElse(0);
    }

    /** Writes them all into a zeroed {@code cudaDeviceProp}. */
    static void writeAll(long properties) {
        all().filter(attribute -> attribute.offset != NOT_A_PROPERTY).forEach(attribute -> attribute.write(properties));
    }

    private static Stream<Attribute> all() {
        return Stream.concat(TRUE_OF_THE_CPU.stream(), NOMINAL.stream());
    }

    private void write(long properties) {
        if (bytes == SIZE) {
            memory().putLong(properties + offset, value);
        } else {
            memory().putInt(properties + offset, value);
        }
    }
}
