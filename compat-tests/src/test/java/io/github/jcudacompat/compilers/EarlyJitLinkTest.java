package io.github.jcudacompat.compilers;

import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCompile;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCreate;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgramSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLogSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetVersion;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_ERROR_COMPILATION_FAILURE;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_SUCCESS;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.StandIns;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.stream.Collectors;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The nvJitLink of CUDA 12.1, played by a library that has only its symbols and passes each call on to 12.6's. */
class EarlyJitLinkTest {
    private static final String FORWARDING = """
            #include <dlfcn.h>
            #define FORWARD(name) int name(long a, long b, long c, long d, long e) { \\
                return ((int (*)()) dlsym(dlopen("%s", RTLD_LAZY), #name))(a, b, c, d, e); }
            """;

    @BeforeAll
    static void install(@TempDir Path home) throws IOException {
        String functions = Project.libraries().stream()
                .filter(library -> library.name().equals("JitLink"))
                .flatMap(library -> library.linked().stream())
                .map(function -> function.requireLink().symbol())
                .filter(symbol -> !symbol.equals("nvJitLinkVersion"))
                .map(symbol -> "FORWARD(__%1$s_12_0) FORWARD(__%1$s_12_1)%n".formatted(symbol))
                .collect(Collectors.joining());
        Path real = CompilerParityBase.inToolkit("libnvJitLink.so.12");
        StandIns.compile(home, "libnvJitLink.so.12", FORWARDING.formatted(real) + functions);
        System.setProperty("jcuda.home", home.toString());
    }

    @Test
    void versionIsThatOfTheNewestSymbols() {
        int[] major = {0};
        int[] minor = {0};

        assertEquals(NVPTXCOMPILE_SUCCESS, nvPTXCompilerGetVersion(major, minor));

        assertEquals("12.1", major[0] + "." + minor[0]);
    }

    @Test
    void validPtxCompilesAndInvalidPtxHasALog() {
        nvPTXCompilerHandle valid = compiler(CompilerScenarios.PTX);
        nvPTXCompilerHandle invalid = compiler(CompilerScenarios.PTX.replace("ret;", "nonsense;"));
        long[] cubinBytes = {0};
        long[] logBytes = {0};

        assertEquals(NVPTXCOMPILE_SUCCESS, nvPTXCompilerCompile(valid, 0, new String[0]));
        assertEquals(NVPTXCOMPILE_ERROR_COMPILATION_FAILURE, nvPTXCompilerCompile(invalid, 0, new String[0]));

        nvPTXCompilerGetCompiledProgramSize(valid, cubinBytes);
        nvPTXCompilerGetErrorLogSize(invalid, logBytes);
        assertTrue(cubinBytes[0] > 0 && logBytes[0] > 0);
    }

    private static nvPTXCompilerHandle compiler(String ptx) {
        nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
        nvPTXCompilerCreate(compiler, ptx.length(), ptx.getBytes(StandardCharsets.US_ASCII));
        return compiler;
    }
}
