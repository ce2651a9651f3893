package jcuda.compat.ptx.internal.source;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Collection;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Finds the PTX in what a program loads as a module: text, a fatbin or a cubin. */
public final class Images {
    /** The most PTX that is read, and the most that an entry of a fatbin is unpacked to. */
    public static final int MAX_CHARS = 64 << 20;

    private Images() {}

    /**
     * The PTX in the remaining bytes of an image, whose position and order stay as they are.
     *
     * @throws PtxException if the image is damaged, too large or has only machine code
     */
    public static String ptxOf(ByteBuffer image) {
        ByteBuffer bytes = littleEndian(image);
        if (Fatbin.startsAt(bytes)) {
            return Fatbin.ptxOf(bytes);
        }
        if (Cubin.startsAt(bytes)) {
            String ptx = Cubin.ptxOf(bytes);
            if (ptx == null) {
                throw noPtx("cubin", List.of(Cubin.architectureOf(bytes)));
            }
            return ptx;
        }
        return textOf(bytes);
    }

    /**
     * The size of an image of which only the address is known, or -1 for text, which ends at its NUL.
     *
     * @param firstBytes gives a view of the image's first bytes. It is asked only for those that earlier ones promise
     * @throws PtxException if the headers are damaged
     */
    public static long sizeAt(IntFunction<ByteBuffer> firstBytes) {
        IntFunction<ByteBuffer> first = count -> part(littleEndian(firstBytes.apply(count)), 0, count, "its header");
        if (begins(first, Fatbin.MAGIC)) {
            return Fatbin.sizeOf(first.apply(Fatbin.HEADER_BYTES));
        }
        return begins(first, Cubin.MAGIC) ? Cubin.sizeAt(first) : -1;
    }

    /** No byte of a magic number is NUL, so even in text another byte follows each one that matches. */
    private static boolean begins(IntFunction<ByteBuffer> first, int magic) {
        for (int i = 0; i < Integer.BYTES; i++) {
            if (first.apply(i + 1).get(i) != (byte) (magic >>> (Byte.SIZE * i))) {
                return false;
            }
        }
        return true;
    }

    static String textOf(ByteBuffer bytes) {
        int length = 0;
        while (length < bytes.limit() && bytes.get(length) != 0) {
            checkSize(++length);
        }
        byte[] text = new byte[length];
        bytes.get(0, text);
        return new String(text, StandardCharsets.ISO_8859_1);
    }

    static void checkSize(long size) {
        if (Long.compareUnsigned(size, MAX_CHARS) > 0) {
            throw new PtxException(
                    PtxException.Reason.INVALID_IMAGE,
                    "The image holds more than " + (MAX_CHARS >> 20) + " MiB of code, which is the limit");
        }
    }

    /** The bytes at an offset and of a size that the image itself states, and that may therefore be anything. */
    static ByteBuffer part(ByteBuffer whole, long offset, long size, String what) {
        if (offset < 0 || size < 0 || offset > whole.limit() || size > whole.limit() - offset) {
            throw damaged(what + " is cut short");
        }
        return whole.slice((int) offset, (int) size).order(ByteOrder.LITTLE_ENDIAN);
    }

    static PtxException damaged(String problem) {
        return new PtxException(PtxException.Reason.INVALID_IMAGE, "The image is damaged: " + problem);
    }

    static PtxException noPtx(String kind, Collection<Integer> architectures) {
        String found = architectures.isEmpty()
                ? "no code that is known here"
                : architectures.stream()
                        .map(architecture -> "sm_" + architecture)
                        .collect(Collectors.joining(", ", "only machine code, for ", ""));
        return new PtxException(
                PtxException.Reason.NO_PTX,
                "The " + kind + " has " + found + ", and the CPU back end runs PTX. Build it with nvcc -ptx, or with"
                        + " nvcc -fatbin -gencode arch=compute_75,code=compute_75, or add -lineinfo, which keeps the"
                        + " PTX in a cubin");
    }

    private static ByteBuffer littleEndian(ByteBuffer bytes) {
        return bytes.slice().order(ByteOrder.LITTLE_ENDIAN);
    }
}
