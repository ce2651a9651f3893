package io.github.jcudacompat.programs;

import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The kernels, which differ only in the type of their last parameter. Each is {@code (char* data, int count, T value)},
 * and mixes the bytes of the value into the data, so that a wrong byte of any parameter shows.
 */
enum Kernel {
    CHAR(1, 1, 1),
    SHORT(2, 2, 2),
    INT(4, 4, 4),
    DOUBLE(8, 8, 8),
    FLOAT4(16, 16, 16),
    /** A {@code struct { double; int; }}, whose last four bytes are padding. */
    PADDED_STRUCT(16, 8, 12),
    LARGE_STRUCT(600, 8, 600);

    private static final int COUNT_OFFSET = 8;

    private static final String ENTRY = """
            .visible .entry %s(.param .u64 data, .param .u32 count, .param .align %d .b8 value[%d])
            {
                .reg .pred beyond;
                .reg .b32 index, block, threads, limit, old, addend;
                .reg .b64 address, source, wide;
                mov.u32 index, %%tid.x;
                mov.u32 block, %%ctaid.x;
                mov.u32 threads, %%ntid.x;
                mad.lo.u32 index, block, threads, index;
                ld.param.u32 limit, [count];
                setp.ge.u32 beyond, index, limit;
                @beyond ret;
                ld.param.u64 address, [data];
                cvt.u64.u32 wide, index;
                add.u64 address, address, wide;
                rem.u32 index, index, %d;
                cvt.u64.u32 wide, index;
                mov.u64 source, value;
                add.u64 source, source, wide;
                ld.param.u8 addend, [source];
                ld.u8 old, [address];
                mad.lo.u32 old, old, 3, addend;
                st.u8 [address], old;
                ret;
            }
            """;

    final int size;
    /** The bytes of the value that are not padding. */
    final int used;

    private final int alignment;

    Kernel(int size, int alignment, int used) {
        this.size = size;
        this.alignment = alignment;
        this.used = used;
    }

    static String ptx() {
        return Stream.of(values())
                .map(kernel -> ENTRY.formatted(kernel, kernel.alignment, kernel.size, kernel.used))
                .collect(Collectors.joining("", ".version 7.0\n.target sm_75\n.address_size 64\n", ""));
    }

    int valueOffset() {
        return (COUNT_OFFSET + Integer.BYTES + alignment - 1) / alignment * alignment;
    }

    void apply(byte[] data, int offset, int count, byte[] value) {
        for (int i = 0; i < count; i++) {
            data[offset + i] = (byte) (3 * data[offset + i] + value[i % used]);
        }
    }
}
