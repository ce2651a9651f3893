package jcuda.compat.cpu.internal.cuda;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_FLOAT;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_HALF;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_SIGNED_INT8;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT16;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT32;
import static jcuda.driver.CUarray_format.CU_AD_FORMAT_UNSIGNED_INT8;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindFloat;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindSigned;
import static jcuda.runtime.cudaChannelFormatKind.cudaChannelFormatKindUnsigned;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.internal.api.RuntimeLayouts.CudaChannelFormatDesc;

/** The plain formats of a CUDA array's channels, as the driver and as the runtime name them. */
enum ArrayFormat {
    UINT8(CU_AD_FORMAT_UNSIGNED_INT8, cudaChannelFormatKindUnsigned, 8),
    UINT16(CU_AD_FORMAT_UNSIGNED_INT16, cudaChannelFormatKindUnsigned, 16),
    UINT32(CU_AD_FORMAT_UNSIGNED_INT32, cudaChannelFormatKindUnsigned, 32),
    INT8(CU_AD_FORMAT_SIGNED_INT8, cudaChannelFormatKindSigned, 8),
    INT16(CU_AD_FORMAT_SIGNED_INT16, cudaChannelFormatKindSigned, 16),
    INT32(CU_AD_FORMAT_SIGNED_INT32, cudaChannelFormatKindSigned, 32),
    HALF(CU_AD_FORMAT_HALF, cudaChannelFormatKindFloat, 16),
    FLOAT(CU_AD_FORMAT_FLOAT, cudaChannelFormatKindFloat, 32);

    private static final int MAX_CHANNELS = 4;

    private final int code;
    private final int kind;
    private final int bits;

    ArrayFormat(int code, int kind, int bits) {
        this.code = code;
        this.kind = kind;
        this.bits = bits;
    }

    static ArrayFormat of(int code) {
        return Stream.of(values())
                .filter(format -> format.code == code)
                .findFirst()
                .orElseThrow(() -> Status.NOT_SUPPORTED.because("arrays of the format " + code + " need a GPU"));
    }

    /** Reads a {@code cudaChannelFormatDesc}. */
    static ArrayFormat at(long description) {
        Host.checked("the format", description, CudaChannelFormatDesc.BYTES);
        int kind = memory().getInt(description + CudaChannelFormatDesc.f);
        int channels = channelsAt(description);
        return Stream.of(values())
                .filter(format -> format.kind == kind)
                .filter(format -> IntStream.range(0, MAX_CHANNELS)
                        .allMatch(i -> memory().getInt(channel(description, i)) == (i < channels ? format.bits : 0)))
                .findFirst()
                .orElseThrow(() -> Status.INVALID_CHANNELS.because(
                        "the channels must be integers or floats of one size: 8, 16 or 32 bits"));
    }

    static int channelsAt(long description) {
        return (int) IntStream.range(0, MAX_CHANNELS)
                .filter(i -> memory().getInt(channel(description, i)) != 0)
                .count();
    }

    int code() {
        return code;
    }

    long elementBytes(int channels) {
        if (channels != 1 && channels != 2 && channels != MAX_CHANNELS) {
            throw Status.INVALID_CHANNELS.because("an element has 1, 2 or 4 channels, not " + channels);
        }
        return (long) channels * bits / Byte.SIZE;
    }

    /** Writes a {@code cudaChannelFormatDesc}. */
    void describe(long description, int channels) {
        for (int i = 0; i < MAX_CHANNELS; i++) {
            Host.putInt(channel(description, i), i < channels ? bits : 0);
        }
        Host.putInt(description + CudaChannelFormatDesc.f, kind);
    }

    private static long channel(long description, int index) {
        return description + CudaChannelFormatDesc.x + (long) index * Integer.BYTES;
    }
}
