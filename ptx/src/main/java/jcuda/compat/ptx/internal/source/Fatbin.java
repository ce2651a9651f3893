package jcuda.compat.ptx.internal.source;

import io.airlift.compress.Decompressor;
import io.airlift.compress.lz4.Lz4Decompressor;
import io.airlift.compress.zstd.ZstdDecompressor;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** A container of PTX and cubins for several GPUs, each of which may be compressed. */
final class Fatbin {
    static final int MAGIC = 0xBA55ED50;
    static final int HEADER_BYTES = 16;

    private static final int ENTRY_HEADER_BYTES = 64;
    private static final int KIND_PTX = 1;
    private static final int KIND_CUBIN = 2;
    private static final int FLAG_LZ4 = 0x2000;
    private static final int FLAG_ZSTANDARD = 0x8000;
    private static final int OWN_ARCHITECTURE = 75;

    /** Bounds the time spent on cubins that are unpacked only to find no PTX in them. */
    private static final long MAX_BYTES_SEARCHED = 4L * Images.MAX_CHARS;

    /** What a GPU of our capability would take comes first. Newer PTX is worth a try, as most of it runs here. */
    private static final Comparator<Entry> BEST_FIRST = Comparator.comparing(
                    (Entry entry) -> entry.architecture() > OWN_ARCHITECTURE)
            .thenComparingLong(entry -> Math.abs((long) entry.architecture() - OWN_ARCHITECTURE));

    private Fatbin() {}

    static boolean startsAt(ByteBuffer bytes) {
        return bytes.limit() >= Integer.BYTES && bytes.getInt(0) == MAGIC;
    }

    static long sizeOf(ByteBuffer header) {
        int headerSize = header.getChar(6);
        long entriesSize = header.getLong(8);
        if (headerSize < HEADER_BYTES || entriesSize < 0 || entriesSize > Integer.MAX_VALUE - headerSize) {
            throw Images.damaged("the fatbin's header states an impossible size");
        }
        return headerSize + entriesSize;
    }

    static String ptxOf(ByteBuffer fatbin) {
        List<Entry> entries = entriesOf(fatbin);
        entries.sort(BEST_FIRST);
        for (Entry entry : entries) {
            if (entry.kind() == KIND_PTX) {
                return Images.textOf(entry.content());
            }
        }
        SortedSet<Integer> architectures = new TreeSet<>();
        long searched = 0;
        for (Entry entry : entries) {
            if (entry.kind() != KIND_CUBIN) {
                continue;
            }
            architectures.add(entry.architecture());
            if (searched < MAX_BYTES_SEARCHED) {
                ByteBuffer cubin = entry.content();
                searched += cubin.limit();
                String ptx = Cubin.ptxOf(cubin);
                if (ptx != null) {
                    return ptx;
                }
            }
        }
        throw Images.noPtx("fatbin", architectures);
    }

    private static List<Entry> entriesOf(ByteBuffer image) {
        ByteBuffer header = Images.part(image, 0, HEADER_BYTES, "the fatbin's header");
        ByteBuffer fatbin = Images.part(image, 0, sizeOf(header), "the fatbin");
        List<Entry> entries = new ArrayList<>();
        long offset = header.getChar(6);
        while (offset < fatbin.limit()) {
            ByteBuffer entry = Images.part(fatbin, offset, ENTRY_HEADER_BYTES, "an entry of the fatbin");
            if (entry.getInt(4) < ENTRY_HEADER_BYTES) {
                throw Images.damaged("an entry of the fatbin states an impossible size");
            }
            offset += entry.getInt(4);
            ByteBuffer stored = Images.part(fatbin, offset, entry.getLong(8), "an entry of the fatbin");
            entries.add(new Entry(entry, stored));
            offset += stored.limit();
        }
        return entries;
    }

    private record Entry(ByteBuffer header, ByteBuffer stored) {
        int kind() {
            return header.getChar(0);
        }

        int architecture() {
            return header.getInt(28);
        }

        ByteBuffer content() {
            long flags = header.getLong(40);
            if ((flags & (FLAG_LZ4 | FLAG_ZSTANDARD)) == 0) {
                return stored;
            }
            if (ModuleLayer.boot().findModule("jdk.unsupported").isEmpty()) {
                throw new PtxException(
                        PtxException.Reason.INVALID_IMAGE,
                        "The fatbin is compressed, and unpacking it needs the module jdk.unsupported. Add that to this"
                                + " Java runtime, or build the fatbin with nvcc --no-compress");
            }
            ByteBuffer packed = Images.part(stored, 0, header.getInt(16), "an entry of the fatbin");
            Images.checkSize(header.getLong(56));
            byte[] input = new byte[packed.limit()];
            packed.get(input);
            byte[] output = new byte[(int) header.getLong(56)];
            Decompressor decompressor = (flags & FLAG_LZ4) != 0 ? new Lz4Decompressor() : new ZstdDecompressor();
            int size;
            try {
                size = decompressor.decompress(input, 0, input.length, output, 0, output.length);
            } catch (RuntimeException e) {
                // Damaged tables give exceptions of many kinds.
                size = -1;
            }
            if (size != output.length) {
                throw Images.damaged("an entry of the fatbin cannot be decompressed");
            }
            return ByteBuffer.wrap(output).order(ByteOrder.LITTLE_ENDIAN);
        }
    }
}
