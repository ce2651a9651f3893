package jcuda.compat.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads from a cubin, a fatbin or PTX which GPUs its code is for. NVIDIA documents only PTX, so the offsets are those
 * of its compilers' output, and whatever does not fit them goes unnamed.
 */
final class ImageArchitectures {
    private static final int ELF_MAGIC = 0x464C457F;
    private static final int ELF_HEADER_BYTES = 64;
    private static final int ELF_SECTION_BYTES = 64;
    private static final int ELF_MACHINE_CUDA = 190;
    private static final int SECTION_COMPATIBILITY = 0x70000086;
    private static final int ATTRIBUTE_WITH_SIZE = 4;
    private static final int ATTRIBUTE_SPECIFIC_TARGET = 9;

    private static final int FATBIN_MAGIC = 0xBA55ED50;
    private static final int FATBIN_HEADER_BYTES = 16;
    private static final int ENTRY_HEADER_BYTES = 48;
    private static final int ENTRY_PTX = 1;
    private static final int ENTRY_CUBIN = 2;
    private static final int ENTRY_LTO = 8;
    private static final int ENTRY_SPECIFIC_TARGET = 1 << 20;
    private static final int ENTRY_FAMILY_TARGET = 1 << 21;

    /** Only comments and {@code .version} may come before {@code .target}. */
    private static final int PTX_HEADER_BYTES = 1 << 16;

    private static final Pattern COMMENT_OR_TARGET =
            Pattern.compile("//[^\\n]*|/\\*.*?(?:\\*/|\\z)|\\.target\\s+((?:sm|compute)_\\w{1,8})", Pattern.DOTALL);

    private final long image;
    private final long maxBytes;
    private final Set<String> machineCode = new LinkedHashSet<>();
    private final Set<String> ptx = new LinkedHashSet<>();
    private final Set<String> linkTimeCode = new LinkedHashSet<>();

    private ImageArchitectures(long image, long maxBytes) {
        this.image = image;
        this.maxBytes = maxBytes;
    }

    /**
     * Returns a text such as "machine code for sm_75, sm_80 and PTX for sm_90", or an empty one. Like CUDA, it takes
     * the image's size from its headers or its NUL, but it reads no more than {@code maxBytes}.
     */
    static String describe(long image, long maxBytes) {
        ImageArchitectures found = new ImageArchitectures(image, maxBytes);
        switch (maxBytes < Integer.BYTES ? 0 : memory().getInt(image)) {
            case ELF_MAGIC -> found.readCubin();
            case FATBIN_MAGIC -> found.readFatbin();
            default -> found.readPtx();
        }
        List<String> parts = new ArrayList<>();
        addPart(parts, "machine code", found.machineCode);
        addPart(parts, "PTX", found.ptx);
        addPart(parts, "LTO code", found.linkTimeCode);
        return String.join(" and ", parts);
    }

    private static void addPart(List<String> parts, String kind, Set<String> architectures) {
        if (!architectures.isEmpty()) {
            parts.add(kind + " for " + String.join(", ", architectures));
        }
    }

    private void readCubin() {
        ByteBuffer header = start(ELF_HEADER_BYTES);
        if (header.limit() < ELF_HEADER_BYTES || header.getChar(0x12) != ELF_MACHINE_CUDA) {
            return;
        }
        boolean wide = header.get(4) == 2;
        int flags = header.getInt(wide ? 0x30 : 0x24);
        // Version 8 of the ABI, which came with Blackwell, has moved the fields.
        if (header.get(8) < 8) {
            machineCode.add("sm_" + (flags & 0xFF) + ((flags & 0x800) != 0 ? "a" : ""));
        } else {
            boolean specific = (flags & 0x8) != 0 || (wide && hasSpecificTarget(header));
            machineCode.add("sm_" + ((flags >> 8) & 0xFF) + (specific ? "a" : ""));
        }
    }

    /** CUDA 13 has the "a" of a name such as sm_90a only in the section {@code .nv.compat}. */
    private boolean hasSpecificTarget(ByteBuffer header) {
        long table = header.getLong(0x28);
        if (table < 0 || table > Integer.MAX_VALUE || header.getChar(0x3A) != ELF_SECTION_BYTES) {
            return false;
        }
        ByteBuffer cubin = start(table + (long) header.getChar(0x3C) * ELF_SECTION_BYTES);
        for (int section = (int) table; section <= cubin.limit() - ELF_SECTION_BYTES; section += ELF_SECTION_BYTES) {
            if (cubin.getInt(section + 4) == SECTION_COMPATIBILITY) {
                long offset = cubin.getLong(section + 0x18);
                long bytes = cubin.getLong(section + 0x20);
                return offset >= 0
                        && bytes >= 0
                        && bytes <= cubin.limit() - offset
                        && saysSpecificTarget(
                                cubin.slice((int) offset, (int) bytes).order(ByteOrder.LITTLE_ENDIAN));
            }
        }
        return false;
    }

    /** An attribute has a format, a key, and 16 bits that are its value or the size of its value. */
    private static boolean saysSpecificTarget(ByteBuffer attributes) {
        long next = 0;
        while (next + Integer.BYTES <= attributes.limit()) {
            int at = (int) next;
            if (attributes.get(at + 1) == ATTRIBUTE_SPECIFIC_TARGET) {
                return attributes.get(at + 2) != 0;
            }
            next += Integer.BYTES + (attributes.get(at) == ATTRIBUTE_WITH_SIZE ? attributes.getChar(at + 2) : 0);
        }
        return false;
    }

    /** The entries' headers are never compressed. */
    private void readFatbin() {
        ByteBuffer header = start(FATBIN_HEADER_BYTES);
        if (header.limit() < FATBIN_HEADER_BYTES) {
            return;
        }
        long next = header.getChar(6);
        ByteBuffer fatbin = start(next + header.getLong(8));
        while (next <= fatbin.limit() - ENTRY_HEADER_BYTES) {
            int entry = (int) next;
            int headerBytes = fatbin.getInt(entry + 4);
            long codeBytes = fatbin.getLong(entry + 8);
            if (headerBytes < ENTRY_HEADER_BYTES || codeBytes < 0 || codeBytes > fatbin.limit()) {
                return;
            }
            int flags = fatbin.getInt(entry + 0x28);
            String name = "sm_" + fatbin.getInt(entry + 0x1C)
                    + ((flags & ENTRY_SPECIFIC_TARGET) != 0 ? "a" : (flags & ENTRY_FAMILY_TARGET) != 0 ? "f" : "");
            switch (fatbin.getChar(entry)) {
                case ENTRY_CUBIN -> machineCode.add(name);
                case ENTRY_PTX -> ptx.add(name);
                case ENTRY_LTO -> linkTimeCode.add(name);
                default -> {
                    // A kind that we do not know.
                }
            }
            next += headerBytes + codeBytes;
        }
    }

    private void readPtx() {
        int length = 0;
        while (length < Math.min(maxBytes, PTX_HEADER_BYTES) && memory().getByte(image + length) != 0) {
            length++;
        }
        Matcher matcher = COMMENT_OR_TARGET.matcher(StandardCharsets.ISO_8859_1.decode(start(length)));
        while (ptx.isEmpty() && matcher.find()) {
            if (matcher.group(1) != null) {
                ptx.add(matcher.group(1));
            }
        }
    }

    /** The first bytes of the image, or as many of them as may be read. */
    private ByteBuffer start(long bytes) {
        long allowed = Math.min(maxBytes, memory().maxViewBytes());
        return memory().view(image, (int) Math.max(0, Math.min(bytes, allowed))).order(ByteOrder.LITTLE_ENDIAN);
    }
}
