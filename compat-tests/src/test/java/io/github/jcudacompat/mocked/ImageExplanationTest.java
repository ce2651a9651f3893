package io.github.jcudacompat.mocked;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static jcuda.driver.CUresult.CUDA_ERROR_NO_BINARY_FOR_GPU;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.mockito.ArgumentMatchers.anyLong;
import static org.mockito.Mockito.when;

import io.github.jcudacompat.kit.Finished;
import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jcuda.CudaException;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When an image has no code for the GPU, the stack trace says what it has. */
class ImageExplanationTest extends MockedBackend {
    /** Writes the cubin that the nvJitLink of some CUDA makes of a PTX file. */
    private static final String ASSEMBLER = """
            #include <nvJitLink.h>
            #include <stdio.h>
            static char cubin[1 << 20];
            int main(int count, const char **arguments) {
                nvJitLinkHandle linker;
                size_t bytes;
                return nvJitLinkCreate(&linker, 1, arguments + 1)
                    || nvJitLinkAddFile(linker, NVJITLINK_INPUT_PTX, arguments[2])
                    || nvJitLinkComplete(linker)
                    || nvJitLinkGetLinkedCubinSize(linker, &bytes)
                    || nvJitLinkGetLinkedCubin(linker, cubin)
                    || !fwrite(cubin, bytes, 1, fopen(arguments[3], "wb"));
            }
            """;

    private static final Pattern SENTENCE =
            Pattern.compile("only for other GPUs\\. (?:It has (.*)\\. )?The device has");

    @TempDir
    Path folder;

    @BeforeEach
    void refuseEveryImage() {
        JCudaDriver.setExceptionsEnabled(true);
        when(driver.cuModuleLoad(anyLong(), anyLong())).thenReturn(CUDA_ERROR_NO_BINARY_FOR_GPU);
        when(driver.cuModuleLoadData(anyLong(), anyLong())).thenReturn(CUDA_ERROR_NO_BINARY_FOR_GPU);
    }

    /** The two versions of CUDA write different headers. */
    @ParameterizedTest
    @CsvSource({"12.6, sm_52", "12.6, sm_90a", "13.0, sm_90", "13.0, sm_90a", "13.0, sm_120"})
    void cubin(String cuda, String architecture) throws IOException {
        assertHas("machine code for " + architecture, assemble(cuda, architecture));
    }

    @Test
    void ptxNamesItsTargetAndNotAComment() throws IOException {
        String ptx = "// .target sm_20\n/* .target sm_30\n*/ .version 8.7 .target sm_100a, debug\n";

        assertHas("PTX for sm_100a", ptx.getBytes(US_ASCII));
    }

    @Test
    void fatbinNamesEachEntryOnce() throws IOException {
        int[][] entries = {{2, 75, 0}, {1, 90, 0}, {2, 90, 1 << 20}, {2, 75, 0}, {1, 100, 1 << 21}, {8, 120, 0}};

        assertHas(
                "machine code for sm_75, sm_90a and PTX for sm_90, sm_100f and LTO code for sm_120",
                fatbin(entries).array());
    }

    @Test
    void whatIsNotUnderstoodGoesUnnamed() throws IOException {
        int[][] entries = {{2, 75, 0}, {2, 80, 0}};
        byte[] forTheHost = assemble("12.6", "sm_80");
        forTheHost[0x12] = 62;

        assertHas(null, "nonsense".getBytes(US_ASCII));
        assertHas(null, forTheHost);
        assertHas(null, fatbin(entries).putInt(16 + 4, 0).array());
        assertHas(null, fatbin(entries).putLong(16 + 8, -64).array());
        assertHas(null, fatbin(entries).putLong(16 + 8, Long.MAX_VALUE).array());
    }

    @Test
    void sectionsThatLieOutsideTheCubinAreNotRead() throws IOException {
        ByteBuffer cubin = ByteBuffer.wrap(assemble("13.0", "sm_90a")).order(ByteOrder.LITTLE_ENDIAN);
        for (int section = 0; section < cubin.getChar(0x3C); section++) {
            cubin.putLong((int) cubin.getLong(0x28) + 64 * section + 0x18, 1L << 40);
        }

        assertHas("machine code for sm_90", cubin.array());
    }

    /** An entry is its kind, architecture and flags. */
    private static ByteBuffer fatbin(int[][] entries) {
        int entryBytes = 64 + 24;
        ByteBuffer fatbin =
                ByteBuffer.allocate(16 + entries.length * entryBytes).order(ByteOrder.LITTLE_ENDIAN);
        fatbin.putInt(0xBA55ED50).putShort((short) 1).putShort((short) 16).putLong(fatbin.capacity() - 16);
        for (int i = 0; i < entries.length; i++) {
            int at = 16 + i * entryBytes;
            fatbin.putInt(at, entries[i][0]).putInt(at + 4, 64).putLong(at + 8, 24);
            fatbin.putInt(at + 0x1C, entries[i][1]).putInt(at + 0x28, entries[i][2]);
        }
        return fatbin;
    }

    private byte[] assemble(String cuda, String architecture) throws IOException {
        Needs.program("g++");
        Path lib = Project.cuda(cuda).resolve("lib");
        Path program = folder.resolve("assemble");
        Path cubin = folder.resolve("cubin");
        Path source = Files.writeString(folder.resolve("assemble.cpp"), ASSEMBLER);
        Path ptx = Files.writeString(
                folder.resolve("k.ptx"),
                ".version %s\n.target %s\n.address_size 64\n.visible .entry k() { ret; }\n"
                        .formatted(cuda.equals("12.6") ? "8.5" : "9.0", architecture));
        String include = "-I" + lib.resolveSibling("include");
        Finished.outputOf("g++", source, include, "-L" + lib, "-Wl,-rpath," + lib, "-lnvJitLink", "-o", program);
        Finished.outputOf(program, "-arch=" + architecture, ptx, cubin);
        return Files.readAllBytes(cubin);
    }

    private void assertHas(String expected, byte[] image) throws IOException {
        Path file = Files.write(folder.resolve("image"), image);

        assertEquals(expected, codeNamedBy(() -> cuModuleLoadData(new CUmodule(), image)));
        assertEquals(expected, codeNamedBy(() -> cuModuleLoad(new CUmodule(), file.toString())));
    }

    private static String codeNamedBy(Runnable load) {
        String explanation =
                assertThrows(CudaException.class, load::run).getSuppressed()[0].toString();
        Matcher sentence = SENTENCE.matcher(explanation);
        assertTrue(sentence.find(), explanation);
        return sentence.group(1);
    }
}
