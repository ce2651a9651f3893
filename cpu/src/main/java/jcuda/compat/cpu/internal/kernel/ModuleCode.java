package jcuda.compat.cpu.internal.kernel;

import static jcuda.compat.internal.link.Linkers.memory;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.function.Supplier;
import jcuda.compat.cpu.internal.dispatch.Status;
import jcuda.compat.cpu.internal.memory.Host;
import jcuda.compat.ptx.internal.PtxModule;
import jcuda.compat.ptx.internal.source.Images;
import jcuda.compat.ptx.internal.source.PtxException;

/** Reads the PTX of an image or a file, and gives what is wrong with it CUDA's status. */
final class ModuleCode {
    private static final ByteBuffer ARCHIVE = ByteBuffer.wrap("!<arch>\n".getBytes(StandardCharsets.US_ASCII));
    /** Beside its PTX, a fatbin may have machine code for several GPUs. */
    private static final int MAX_BYTES = 4 * PtxModule.MAX_CHARS;

    private ModuleCode() {}

    /** For an image of which only the address is known. */
    static String at(long address) {
        Host.checked("the image", address, 1);
        long bytes = compiling(() -> Images.sizeAt(count -> memory().view(address, count)));
        if (bytes < 0) {
            do {
                bytes++;
            } while (bytes <= PtxModule.MAX_CHARS && memory().getByte(address + bytes) != 0);
        }
        return at("the image", address, bytes);
    }

    static String at(String name, long address, long bytes) {
        requireSize(name, bytes);
        return of(name, memory().view(Host.checked(name, address, bytes), (int) bytes));
    }

    static String inFile(long nameAddress) {
        String name = memory().getString(Host.checked("the file name", nameAddress, 1));
        try (InputStream file = Files.newInputStream(Path.of(name))) {
            byte[] image = file.readNBytes(MAX_BYTES);
            if (file.read() >= 0) {
                throw Status.INVALID_IMAGE.because(name + " has more than " + image.length + " bytes");
            }
            return of(name, ByteBuffer.wrap(image));
        } catch (NoSuchFileException e) {
            throw Status.FILE_NOT_FOUND.because(
                    "there is no file " + Path.of(name).toAbsolutePath());
        } catch (IOException | InvalidPathException e) {
            throw Status.FILE_NOT_FOUND.because("the file cannot be read: " + e);
        }
    }

    /** Runs a step of the compiler. */
    static <T> T compiling(Supplier<T> step) {
        try {
            return step.get();
        } catch (PtxException failure) {
            Status status = switch (failure.reason()) {
                case INVALID_PTX -> Status.INVALID_PTX;
                case NEWER_VERSION -> Status.NEWER_PTX;
                case INVALID_IMAGE -> Status.INVALID_IMAGE;
                case NO_PTX -> Status.NO_BINARY;
            };
            throw status.because(String.valueOf(failure.getMessage()));
        }
    }

    private static String of(String name, ByteBuffer image) {
        if (image.limit() >= ARCHIVE.limit() && image.slice(0, ARCHIVE.limit()).equals(ARCHIVE)) {
            throw Status.NOT_SUPPORTED.because(
                    name + " is a library, such as cudadevrt, which needs a GPU: the CPU back end links only PTX");
        }
        String ptx = compiling(() -> Images.ptxOf(image));
        if (!ptx.contains(".version")) {
            throw Status.INVALID_IMAGE.because(name
                    + (ptx.isEmpty() ? " is empty" : " is neither PTX, which has a .version, nor a fatbin or a cubin"));
        }
        return ptx;
    }

    private static void requireSize(String name, long bytes) {
        if (bytes < 0 || bytes > MAX_BYTES) {
            throw Status.INVALID_IMAGE.because(name + " claims to have " + Long.toUnsignedString(bytes) + " bytes");
        }
    }
}
