package jcuda.compat.internal.platform.linux;

import static jcuda.compat.internal.link.Linkers.memory;

import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.link.Linkers;
import jcuda.compat.internal.link.Signature;
import jcuda.compat.internal.platform.Platform;
import jcuda.compat.internal.platform.Unchecked;

/**
 * Asks Linux what this process has mapped, without touching the memory, and changes those mappings. Other systems are
 * not asked, and all their addresses count as accessible.
 */
public final class VirtualMemory {

    private static final int PROT_READ_WRITE = 3;
    private static final int MAP_PRIVATE_ANONYMOUS_NORESERVE = 0x4022;
    private static final int MAP_FIXED_NOREPLACE = 0x100000;
    private static final int MS_ASYNC = 1;
    private static final int MADV_DONTNEED = 4;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MADV_POPULATE_READ = 22;
    private static final int MADV_POPULATE_WRITE = 23;

    private static final class Reading {
        static final MethodHandle READV = link("process_vm_readv", "long(int,long,long,long,long,long)");
        static final int PROCESS = result(link("getpid", "int()"));
    }

    private static final class Pages {
        static final MethodHandle MMAP = link("mmap", "long(long,long,int,int,int,long)");
        static final MethodHandle MUNMAP = link("munmap", "void(long,long)");
        static final MethodHandle MPROTECT = link("mprotect", "int(long,long,int)");
        static final MethodHandle MSYNC = link("msync", "int(long,long,int)");
        static final MethodHandle MADVISE = link("madvise", "int(long,long,int)");
        static final int BYTES = result(link("getpagesize", "int()"));

        /** Advice for no bytes succeeds if the kernel knows it. */
        static final boolean POPULATES = succeeds(MADVISE, 0, 0, MADV_POPULATE_WRITE);
    }

    private VirtualMemory() {}

    /** Whether the range can be read, as far as its two ends and any gap between them show. */
    public static boolean isReadable(long address, long bytes) {
        return !Platform.LINUX || passesQuickCheck(address, bytes, false) || isListed(address, bytes, "r");
    }

    /** The same for writing. */
    public static boolean isWritable(long address, long bytes) {
        return !Platform.LINUX || passesQuickCheck(address, bytes, true) || isListed(address, bytes, "rw");
    }

    /** Whether {@link #isWritable} is quick. Before Linux 5.14 it has to read the list of mappings each time. */
    public static boolean checksWritingQuickly() {
        return Platform.LINUX && Pages.POPULATES;
    }

    /** Whether one page can be read. Unlike {@link #isReadable} it says no quickly, also for a device's registers. */
    public static boolean isPageReadable(long address) {
        // The advice is twice as fast, but came with Linux 5.14.
        return succeeds(Pages.MADVISE, address, 1, MADV_POPULATE_READ)
                || tryRead(address & -Long.BYTES).isPresent();
    }

    /** Returns the eight bytes at an address, or nothing if they cannot be read. */
    public static OptionalLong tryRead(long address) {
        if (!Platform.LINUX) {
            return OptionalLong.empty();
        }
        try (Frame frame = Frame.open()) {
            long copy = frame.slot();
            long read = (long)
                    Reading.READV.invokeExact(Reading.PROCESS, wordAt(frame, copy), 1L, wordAt(frame, address), 1L, 0L);
            return read == Long.BYTES ? OptionalLong.of(memory().getLong(copy)) : OptionalLong.empty();
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    /** Whether all of the range belongs to mappings, including those that only reserve addresses. */
    public static boolean isMapped(long address, long bytes) {
        return succeeds(Pages.MSYNC, address, bytes, MS_ASYNC);
    }

    /** Allows reading and writing in a range, and returns false if a part of it is not mapped. */
    public static boolean allowAccess(long address, long bytes) {
        return succeeds(Pages.MPROTECT, address, bytes, PROT_READ_WRITE);
    }

    /** Maps pages of zeros, which cost no memory until they are written. It returns false if any page is in use. */
    public static boolean mapZeros(long page, long bytes) {
        try {
            long mapped = (long) Pages.MMAP.invokeExact(
                    page, bytes, PROT_READ_WRITE, MAP_PRIVATE_ANONYMOUS_NORESERVE | MAP_FIXED_NOREPLACE, -1, 0L);
            // Before Linux 4.17 the address is only a hint.
            if (mapped != page && mapped != -1) {
                unmap(mapped, bytes);
            }
            return mapped == page;
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    public static void unmap(long page, long bytes) {
        try {
            Pages.MUNMAP.invokeExact(page, bytes);
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    public static int pageBytes() {
        return Pages.BYTES;
    }

    static void preferHugePages(long page, long bytes) {
        if (Platform.LINUX) {
            succeeds(Pages.MADVISE, page, bytes, MADV_HUGEPAGE);
        }
    }

    /** Gives the pages' memory back to the system, and leaves zeros. */
    public static void discard(long page, long bytes) {
        if (Platform.LINUX) {
            succeeds(Pages.MADVISE, page, bytes, MADV_DONTNEED);
        }
    }

    /** It also fails for a device's registers, in some sandboxes and on old kernels. So only its yes counts. */
    private static boolean passesQuickCheck(long address, long bytes, boolean writing) {
        long last = address + bytes - 1;
        return allowsAccess(address, writing)
                && (address / Pages.BYTES == last / Pages.BYTES
                        || (allowsAccess(last, writing) && isMapped(address, bytes)));
    }

    private static boolean allowsAccess(long address, boolean writing) {
        return writing ? succeeds(Pages.MADVISE, address, 1, MADV_POPULATE_WRITE) : isPageReadable(address);
    }

    /** Goes by the kernel's list of mappings, which is exact but takes about a millisecond to read. */
    private static boolean isListed(long address, long bytes, String permissions) {
        List<String> mappings;
        try {
            mappings = Files.readAllLines(Path.of("/proc/self/maps"), StandardCharsets.ISO_8859_1);
        } catch (IOException unknown) {
            return true;
        }
        long reached = address;
        for (String mapping : mappings) {
            String[] fields = mapping.split("[- ]", 3);
            long end = Long.parseUnsignedLong(fields[1], 16);
            if (Long.parseUnsignedLong(fields[0], 16) <= reached
                    && reached < end
                    && fields[2].startsWith(permissions)) {
                reached = end;
            }
        }
        return reached - address >= bytes;
    }

    /** Calls a function that takes a range from the start of a page. */
    private static boolean succeeds(MethodHandle function, long address, long bytes, int option) {
        long page = address & -Pages.BYTES;
        try {
            return (int) function.invokeExact(page, address - page + bytes, option) == 0;
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    /** Returns a {@code struct iovec}. */
    private static long wordAt(Frame frame, long address) {
        long vector = frame.allocate(2L * Long.BYTES);
        memory().putLong(vector, address);
        memory().putLong(vector + Long.BYTES, Long.BYTES);
        return vector;
    }

    private static int result(MethodHandle function) {
        try {
            return (int) function.invokeExact();
        } catch (Throwable thrown) {
            throw Unchecked.of(thrown);
        }
    }

    private static MethodHandle link(String symbol, String prototype) {
        return Linkers.linker().linkCFunction(symbol, Signature.parse(prototype));
    }
}
