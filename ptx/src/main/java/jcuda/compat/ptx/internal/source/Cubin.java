package jcuda.compat.ptx.internal.source;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An ELF file of machine code for one GPU. It also has its PTX if it was built with -lineinfo or -G. */
final class Cubin {
    static final int MAGIC = 0x464C457F;

    private static final int HEADER_BYTES = 64;
    private static final int SECTION_HEADER_BYTES = 64;
    private static final int CLASS_64 = 2;
    private static final int MACHINE_CUDA = 190;
    private static final int TYPE_PROGRAM_BITS = 1;
    private static final int TYPE_STRINGS = 3;

    /** From this version of NVIDIA's ABI on, the architecture is in the second byte of the flags. */
    private static final int ABI_OF_CUDA_13 = 8;

    private static final ByteBuffer PTX_SECTION =
            ByteBuffer.wrap(".nv_debug_ptx_txt\0".getBytes(StandardCharsets.ISO_8859_1));

    private Cubin() {}

    static boolean startsAt(ByteBuffer bytes) {
        return bytes.limit() >= Integer.BYTES && bytes.getInt(0) == MAGIC;
    }

    static int architectureOf(ByteBuffer cubin) {
        ByteBuffer header = headerOf(cubin);
        return Byte.toUnsignedInt(header.get(header.get(8) >= ABI_OF_CUDA_13 ? 49 : 48));
    }

    static @Nullable String ptxOf(ByteBuffer cubin) {
        ByteBuffer header = headerOf(cubin);
        ByteBuffer sections = sectionsOf(cubin, header);
        ByteBuffer names = contentOf(cubin, sectionAt(sections, header.getChar(62)));
        for (int i = 0; i < header.getChar(60); i++) {
            ByteBuffer section = sectionAt(sections, i);
            int name = section.getInt(0);
            if (name >= 0
                    && name <= names.limit() - PTX_SECTION.limit()
                    && names.slice(name, PTX_SECTION.limit()).equals(PTX_SECTION)) {
                ByteBuffer content = contentOf(cubin, section);
                Images.checkSize(content.limit());
                return StandardCharsets.ISO_8859_1.decode(content).toString().replace('\0', '\n');
            }
        }
        return null;
    }

    /** NVIDIA's tools write the two tables last, but ELF lets a section follow them. */
    static long sizeAt(IntFunction<ByteBuffer> first) {
        ByteBuffer header = headerOf(first.apply(HEADER_BYTES));
        int sectionsEnd = endOf(header.getLong(40), (long) header.getChar(60) * SECTION_HEADER_BYTES);
        int programsEnd = endOf(header.getLong(32), (long) header.getChar(56) * header.getChar(54));
        int size = Math.max(HEADER_BYTES, Math.max(sectionsEnd, programsEnd));
        ByteBuffer sections = sectionsOf(first.apply(sectionsEnd), header);
        for (int i = 0; i < header.getChar(60); i++) {
            ByteBuffer section = sectionAt(sections, i);
            // Only these are read, and some other types state a size that they do not take in the file.
            if (section.getInt(4) == TYPE_PROGRAM_BITS || section.getInt(4) == TYPE_STRINGS) {
                size = Math.max(size, endOf(section.getLong(24), section.getLong(32)));
            }
        }
        return size;
    }

    private static int endOf(long offset, long size) {
        if (offset < 0 || size < 0 || offset > Integer.MAX_VALUE || size > Integer.MAX_VALUE - offset) {
            throw Images.damaged("the cubin states a size of more than 2 GiB");
        }
        return (int) (offset + size);
    }

    private static ByteBuffer headerOf(ByteBuffer cubin) {
        ByteBuffer header = Images.part(cubin, 0, HEADER_BYTES, "the cubin's header");
        if (header.getInt(0) != MAGIC || header.get(4) != CLASS_64 || header.getChar(18) != MACHINE_CUDA) {
            throw new PtxException(PtxException.Reason.INVALID_IMAGE, "The image is not a cubin for 64 bits");
        }
        return header;
    }

    private static ByteBuffer sectionsOf(ByteBuffer cubin, ByteBuffer header) {
        long size = (long) header.getChar(60) * SECTION_HEADER_BYTES;
        return Images.part(cubin, header.getLong(40), size, "the cubin's table of sections");
    }

    private static ByteBuffer sectionAt(ByteBuffer sections, int index) {
        long offset = (long) index * SECTION_HEADER_BYTES;
        return Images.part(sections, offset, SECTION_HEADER_BYTES, "the cubin's table of sections");
    }

    private static ByteBuffer contentOf(ByteBuffer cubin, ByteBuffer section) {
        return Images.part(cubin, section.getLong(24), section.getLong(32), "a section of the cubin");
    }
}
