package io.github.jcudacompat.cli;

import static io.github.jcudacompat.cli.Checks.column;
import static io.github.jcudacompat.cli.Checks.report;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.google.gson.JsonObject;
import io.github.jcudacompat.kit.Project;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import jcuda.nvptxcompiler.JNvPTXCompiler;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** What {@code check} says of GPU code. NVIDIA's compilers say what is right: NVRTC 12.6 and a driver of CUDA 13. */
class CheckKernelsTest {
    private static final String KERNEL = "__global__ void k(int *p) { *p = 1; }";
    private static final String REFUSED = "refusedKernels";
    private static final String NOTES = "kernelNotes";

    @TempDir
    Path folder;

    @BeforeAll
    static void findTheCompilers(@TempDir Path home) throws IOException {
        Path toolkit = Project.cuda("12.6").resolve("lib");
        for (Path library : List.of(
                toolkit.resolve("libnvrtc.so.12"),
                toolkit.resolve("libnvrtc-builtins.so.12.6"),
                Project.driver().resolve("libnvidia-ptxjitcompiler.so.1"))) {
            Files.createSymbolicLink(home.resolve(library.getFileName()), library);
        }
        System.setProperty("jcuda.home", home.toString());
    }

    /** In a row, ~ is a line break, and K(...) a kernel with that body. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '`', textBlock = """
            texture or surface    @ 2 @ ~texture<float, 1, cudaReadModeElementType> t;
            texture or surface    @ 3 @ `#ifndef A_H~#define A_H~surface<void, 2> s;~#endif`
            texture or surface    @ 3 @ `#if !defined(A_H)~#define A_H~texture<int> t;~#endif`
                                  @ 0 @ /* texture<float> t; */ K(int texture = 1; *p = texture < *p;) // __shfl(1, 0)
                                  @ 0 @ K(printf("__ballot(1) \\" texture<int> t");)
            without _sync         @ 1 @ K(*p = __shfl_down(*p, 1);)
            without _sync         @ 1 @ K(*p = __ballot(*p);)
                                  @ 0 @ K(*p = __shfl_down_sync(1, *p, 1) + __any_sync(1, *p);)
            without _sync         @ 2 @ `#if defined(__CUDA_ARCH__) && (__CUDA_ARCH__ >= 300)~K(__shfl(1, 0);)~#endif`
            without _sync         @ 4 @ `#if 0~#elif __CUDA_ARCH__ < 300~#else~K(*p = __all(*p);)~#endif`
                                  @ 0 @ `#if __CUDACC_VER_MAJOR__ >= 9~#else~K(*p = __shfl(1, 0);)~#endif`
                                  @ 0 @ `#ifdef OLD~#if 1~K(*p = __shfl(1, 0);)~#endif~#endif`
                                  @ 0 @ `#define UNUSED \\~ 1 + \\~ __shfl(1, 0)`
                                  @ 0 @ `#define __shfl(v, l) __shfl_sync(1, v, l)~K(*p = __shfl(1, 0);)`
            old name              @ 1 @ K(*p = float_as_int(1.f);)
                                  @ 0 @ __device__ int mul24(int a, int b) { return a * b; } K(*p = mul24(1, 2);)
                                  @ 0 @ `#if __CUDA_ARCH__ < 600~__device__ double atomicAdd(double *, double);~#endif`
            cudaDeviceSynchronize @ 2 @ K(if (*p) { *p = 0; }~cudaDeviceSynchronize();)
            """)
    void sourceIsRefusedWhereNvrtcRefusesIt(String problem, int line, String row) throws IOException {
        String source =
                row.replace('~', '\n').replaceAll("(?s)K\\((.*?;)\\)", "__global__ void k(int *p) { $1 }") + "\n";

        assertEquals(problem == null, cubinOfSource(source, "sm_75").length > 0, "Whether NVRTC compiles it");
        assertVerdict("k.cu", source, problem, line);
    }

    @Test
    void ownAtomicAddIsWorkOnlyForAProgramThatRunsNvcc() throws IOException {
        String source = "__device__ double atomicAdd(double *a, double v) { return v; }";
        Path runsNvcc = Files.write(folder.resolve("Builder.class"), classWith("nvcc"));

        assertTrue(cubinOfSource(source, "sm_75").length > 0);
        assertFinding(NOTES, "atomicAdd", "k.cu", source.getBytes(UTF_8));
        assertProblems(report(1, runsNvcc, folder.resolve("kernels.jar")), REFUSED, "atomicAdd");
    }

    @Test
    void hostCodeInASourceMaySynchronize() throws IOException {
        assertVerdict("k.cu", "__device__ int x; " + KERNEL + " int main() { cudaDeviceSynchronize(); }", null, 0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
                                  @ 0 @ 2.3 @ sm_10 @ 64 @ mov.b32 a, 1;
            32-bit                @ 4 @ 4.3 @ sm_20 @ 32 @ mov.b32 a, 1;
                                  @ 0 @ 6.5 @ sm_30 @ 64 @ shfl.down.b32 a, a, 1, 31;
                                  @ 0 @ 6.3 @ sm_75 @ 64 @ shfl.down.b32 a, a, 1, 31;
            without .sync         @ 6 @ 6.4 @ sm_70 @ 64 @ shfl.down.b32 a, a, 1, 31;
            without .sync         @ 6 @ 8.0 @ sm_75 @ 64 @ vote.ballot.b32 a, q;
                                  @ 0 @ 8.0 @ sm_75 @ 64 @ vote.sync.ballot.b32 a, q, 1; shfl.sync.up.b32 a, a, 1, 0, 1;
            cudaDeviceSynchronize @ 6 @ 6.0 @ sm_35 @ 64 @ call (a), cudaDeviceSynchronize, ();
            """)
    void ptxIsRefusedWhereTheDriverRefusesIt(
            String problem, int line, String version, String target, int bits, String code) throws IOException {
        String ptx = ptx(version, target, bits, code);
        if (code.contains("call")) {
            ptx = ptx.replace(".entry", ".extern .func (.param .b32 r) cudaDeviceSynchronize(); .entry");
        }

        assertEquals(problem == null, cubinOfPtx(ptx, "sm_90").length > 0, "Whether the driver compiles it");
        assertVerdict("k.ptx", ptx, problem, line);
    }

    @Test
    void cubinsOfBothFormatsAreJudgedByTheirArchitecture() throws IOException {
        assertFinding(REFUSED, "only for sm_61. CUDA 13 has dropped", "k.bin", cubinOfSource(KERNEL, "sm_61"));
        assertFinding(NOTES, "only for sm_70.", "k.cubin", cubinOfSource(KERNEL, "sm_70"));
        assertFinding(NOTES, "only for sm_120.", "k.cubin", cubinOfPtx(ptx("6.0", "sm_30", 64, ""), "sm_120"));
        assertFinding(REFUSED, "cut short", "k.cubin", Arrays.copyOf(cubinOfSource(KERNEL, "sm_80"), 40));
    }

    @Test
    void fatbinIsJudgedByAllOfItsEntries() throws IOException {
        int ptx = 1;
        int code = 2;
        assertFinding(REFUSED, "sm_30, sm_35. CUDA 12 and 13 have dropped", "k", fatbin(code, 30, code, 35));
        assertFinding(NOTES, "only for sm_50, sm_80.", "k", fatbin(code, 50, code, 80));
        assertFinding(REFUSED, "cut short", "k", Arrays.copyOf(fatbin(code, 80, ptx, 80), 100));
        assertNothing(reportOn(0, Map.of("k", fatbin(code, 30, ptx, 30))));
    }

    @Test
    void refusedFileWithAVariantThatLoadsIsOnlyANote() throws IOException {
        byte[] narrow = ptx("4.3", "sm_30", 32, "").getBytes(UTF_8);
        byte[] wide = ptx("4.3", "sm_30", 64, "").getBytes(UTF_8);

        JsonObject report = reportOn(0, Map.of("add_32_cc30.ptx", narrow, "add_64_cc30.ptx", wide));

        assertTrue(column(report, NOTES, "remedy").get(0).contains("variant"));
        reportOn(0, Map.of("src/add.cu", "texture<int> t;".getBytes(UTF_8), "add.ptx", wide));
        reportOn(1, Map.of("add_32.ptx", narrow, "mul_64.ptx", wide));
        reportOn(1, Map.of("add.ptx", narrow, "add.cu", KERNEL.getBytes(UTF_8)));
    }

    /** A row has the problems that are work, those that are notes, and the strings of a class. */
    @ParameterizedTest
    @CsvSource(delimiter = '@', textBlock = """
                                   @ nvcc command       @ nvcc -ptx k.cu
                                   @ nvcc command       @ /opt/cuda/bin/nvcc|-arch=sm_|-m64
                                   @                    @ nvcc has failed: try -arch=sm_20|sm_30
            sm_20.*12 and 13 have  @ nvcc command       @ nvcc -m64 -arch sm_20 -ptx
            sm_52.*CUDA 13 has     @ nvcc command       @ nvcc.exe|-arch|sm_52
            sm_35                  @                    @ -gencode arch=compute_35,code=sm_35 -gencode arch=compute_80
            sm_70                  @                    @ --gpu-architecture=compute_70
                                   @                    @ --gpu-architecture=compute_75|-arch=sm_100
                                   @ sm_30              @ -arch=sm_30|-arch=sm_80
            32-bit                 @ nvcc command       @ nvcc|-m32
                                   @ nvcc command.*32-b @ nvcc|-m32|-m64
            """)
    void compilerOptionsAreFoundInTheStringsOfAClass(String refused, String note, String strings) throws IOException {
        Path type = Files.write(folder.resolve("App.class"), classWith(strings.split("\\|")));

        JsonObject report = report(refused == null ? 0 : 1, type);

        assertProblems(report, REFUSED, refused);
        assertProblems(report, NOTES, note);
    }

    @Test
    void commandIsFoundInAConcatenation() throws IOException {
        Path classes = Archives.compiled(folder, "12.6.0", """
                class App { String f(String dir, int n) { return dir + "/bin/nvcc -arch=sm_30 -code=sm_10" + n; } }""");

        assertProblems(report(1, classes), REFUSED, "sm_30");
    }

    private static void assertProblems(JsonObject report, String list, String pattern) {
        String problems = String.join(" ", column(report, list, "problem"));
        assertTrue(problems.matches(pattern == null ? "" : ".*" + pattern + ".*"), list + ": " + problems);
    }

    private static void assertNothing(JsonObject report) {
        assertProblems(report, REFUSED, null);
        assertProblems(report, NOTES, null);
    }

    /** The same must hold for the file with a byte order mark, and with other line ends. */
    private void assertVerdict(String name, String text, String problem, int line) throws IOException {
        for (String saved : List.of(text, "\uFEFF" + text.replace("\n", "\r\n"), text.replace("\n", "\r"))) {
            JsonObject report = reportOn(problem == null ? 0 : 1, Map.of(name, saved.getBytes(UTF_8)));
            if (problem == null) {
                assertNothing(report);
            } else {
                assertProblems(report, REFUSED, problem);
                assertTrue(column(report, REFUSED, "places").get(0).endsWith(name + ":" + line + "\"]"), "" + report);
            }
        }
    }

    private void assertFinding(String list, String problem, String name, byte[] content) throws IOException {
        assertProblems(reportOn(list.equals(REFUSED) ? 1 : 0, Map.of(name, content)), list, problem);
    }

    private JsonObject reportOn(int status, Map<String, byte[]> files) throws IOException {
        return report(
                status,
                Files.write(folder.resolve("App.class"), classWith()),
                Files.write(folder.resolve("kernels.jar"), Archives.zip(files)));
    }

    private static String ptx(String version, String target, int bits, String code) {
        return "// .address_size 32\n.version %s\n.target %s\n.address_size %d\n\n".formatted(version, target, bits)
                + ".entry k() { .reg .b32 a; .reg .pred q; " + code + " ret; }\n";
    }

    /** Takes the kind and the architecture of each entry. The layout is that of the files which nvcc 13 writes. */
    private static byte[] fatbin(int... entries) {
        int entryBytes = 64 + 8;
        ByteBuffer bytes =
                ByteBuffer.allocate(16 + entries.length / 2 * entryBytes).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putInt(0xBA55ED50).putShort((short) 1).putShort((short) 16).putLong(bytes.capacity() - 16);
        for (int i = 0; i < entries.length; i += 2) {
            int at = 16 + i / 2 * entryBytes;
            bytes.putShort(at, (short) entries[i]).putInt(at + 4, 64).putLong(at + 8, 8);
            bytes.putInt(at + 28, entries[i + 1]).putLong(at + 40, 0x11);
        }
        return bytes.array();
    }

    private static byte[] classWith(String... strings) {
        ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.visit(Opcodes.V17, 0, "App", null, "java/lang/Object", null);
        MethodVisitor method = type.visitMethod(Opcodes.ACC_STATIC, "f", "()V", null, null);
        List.of(strings).forEach(method::visitLdcInsn);
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
        return type.toByteArray();
    }

    /** Empty if NVRTC refuses the source. */
    private static byte[] cubinOfSource(String source, String architecture) {
        nvrtcProgram program = new nvrtcProgram();
        assertEquals(0, JNvrtc.nvrtcCreateProgram(program, source, "k.cu", 0, null, null));
        long[] size = {0};
        byte[] cubin = {};
        if (JNvrtc.nvrtcCompileProgram(program, 1, new String[] {"-arch=" + architecture}) == 0) {
            JNvrtc.nvrtcGetCUBINSize(program, size);
            cubin = new byte[(int) size[0]];
            JNvrtc.nvrtcGetCUBIN(program, cubin);
        }
        JNvrtc.nvrtcDestroyProgram(program);
        return cubin;
    }

    /** Empty if the driver's compiler refuses the PTX. */
    private static byte[] cubinOfPtx(String ptx, String architecture) {
        nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
        assertEquals(0, JNvPTXCompiler.nvPTXCompilerCreate(compiler, ptx.length(), ptx.getBytes(UTF_8)));
        long[] size = {0};
        byte[] cubin = {};
        if (JNvPTXCompiler.nvPTXCompilerCompile(compiler, 1, new String[] {"--gpu-name=" + architecture}) == 0) {
            JNvPTXCompiler.nvPTXCompilerGetCompiledProgramSize(compiler, size);
            cubin = new byte[(int) size[0]];
            JNvPTXCompiler.nvPTXCompilerGetCompiledProgram(compiler, cubin);
        }
        JNvPTXCompiler.nvPTXCompilerDestroy(compiler);
        return cubin;
    }
}
