package io.github.jcudacompat.conformance;

import static io.github.jcudacompat.kit.conformance.Results.bytesOf;
import static io.github.jcudacompat.kit.conformance.Results.failureOf;
import static io.github.jcudacompat.kit.conformance.Results.filled;
import static io.github.jcudacompat.kit.conformance.Results.intOf;
import static io.github.jcudacompat.kit.conformance.Results.longOf;
import static io.github.jcudacompat.kit.conformance.Results.textOf;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_PTX;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER;
import static jcuda.driver.CUjit_option.CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES;
import static jcuda.driver.CUjit_option.CU_JIT_LOG_VERBOSE;
import static jcuda.driver.CUjit_option.CU_JIT_MAX_REGISTERS;
import static jcuda.driver.CUjit_option.CU_JIT_WALL_TIME;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkAddFile;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuModuleGetGlobal;
import static jcuda.driver.JCudaDriver.cuModuleLoad;
import static jcuda.driver.JCudaDriver.cuModuleLoadData;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataJIT;
import static jcuda.driver.JCudaDriver.cuModuleLoadFatBinary;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCompile;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerCreate;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerDestroy;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgram;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetCompiledProgramSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLog;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetErrorLogSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetInfoLog;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetInfoLogSize;
import static jcuda.nvptxcompiler.JNvPTXCompiler.nvPTXCompilerGetVersion;
import static jcuda.nvrtc.JNvrtc.nvrtcAddNameExpression;
import static jcuda.nvrtc.JNvrtc.nvrtcCompileProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcCreateProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcDestroyProgram;
import static jcuda.nvrtc.JNvrtc.nvrtcGetCUBIN;
import static jcuda.nvrtc.JNvrtc.nvrtcGetCUBINSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetErrorString;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLTOIR;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLTOIRSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetLoweredName;
import static jcuda.nvrtc.JNvrtc.nvrtcGetNVVM;
import static jcuda.nvrtc.JNvrtc.nvrtcGetNVVMSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetOptiXIR;
import static jcuda.nvrtc.JNvrtc.nvrtcGetOptiXIRSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTX;
import static jcuda.nvrtc.JNvrtc.nvrtcGetPTXSize;
import static jcuda.nvrtc.JNvrtc.nvrtcGetProgramLog;
import static jcuda.nvrtc.JNvrtc.nvrtcGetProgramLogSize;
import static jcuda.nvrtc.JNvrtc.nvrtcVersion;
import static jcuda.nvrtc.nvrtcResult.NVRTC_ERROR_COMPILATION;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.kit.Needs;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.conformance.InPrimaryContext;
import io.github.jcudacompat.kit.conformance.Kernels;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import jcuda.Pointer;
import jcuda.Sizeof;
import jcuda.driver.CUdeviceptr;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.driver.JCudaDriver;
import jcuda.driver.JITOptions;
import jcuda.nvptxcompiler.JNvPTXCompiler;
import jcuda.nvptxcompiler.nvPTXCompilerHandle;
import jcuda.nvrtc.JNvrtc;
import jcuda.nvrtc.nvrtcProgram;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Conformance
class ModuleConformanceTest extends InPrimaryContext {
    private static final String CALLER = """
            extern __device__ int twice(int);
            extern "C" __global__ void add(int* data, int amount) { *data += twice(amount) / 2; }
            """;
    private static final String CALLEE = "__device__ int twice(int n) { return 2 * n; }";

    @TempDir
    Path folder;

    @Test
    void codeLoadsInEveryForm() throws IOException {
        String ptx = Kernels.ptx(Kernels.ADD);
        Path file = Files.writeString(folder.resolve("add.ptx"), ptx);

        assertAdds(module -> cuModuleLoad(module, file.toString()));
        assertAdds(module -> cuModuleLoadData(module, cubin()));
        assertAdds(module -> cuModuleLoadDataEx(module, ptx, 0, new int[0], Pointer.to(new int[0])));
        assertAdds(module -> cuModuleLoadDataEx(module, Pointer.to(cubin()), 0, null, null));
        assertAdds(module ->
                cuModuleLoadDataEx(module, ptx, 1, new int[] {CU_JIT_MAX_REGISTERS}, Pointer.to(new long[] {32})));
        assertTrue(intOf(JCudaDriver::cuModuleGetLoadingMode) > 0);
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void fatBinaryAndUnterminatedPtxLoad() {
        assertAdds(module -> cuModuleLoadFatBinary(module, cubin()));
        assertAdds(module -> cuModuleLoadData(module, Kernels.ptx(Kernels.ADD).getBytes()));
    }

    @Test
    void variablesAreFoundUnderTheirMangledNames() {
        Needs.nvrtc();
        nvrtcProgram program = new nvrtcProgram();
        String source = "#include \"one.h\"\nnamespace n { __device__ int table[3] = {ONE, TWO, 3}; }";
        nvrtcCreateProgram(program, source, "table.cu", 1, new String[] {"#define ONE 1"}, new String[] {"one.h"});
        nvrtcAddNameExpression(program, "&n::table");
        nvrtcCompileProgram(program, 1, new String[] {"-DTWO=2"});
        String name = textOf(lowered -> nvrtcGetLoweredName(program, "&n::table", lowered));
        CUmodule module = module(blank -> cuModuleLoadData(blank, textOf(ptx -> nvrtcGetPTX(program, ptx))));
        nvrtcDestroyProgram(program);
        CUdeviceptr table = new CUdeviceptr();

        assertEquals(12, longOf(bytes -> cuModuleGetGlobal(table, bytes, module, name)));
        assertArrayEquals(new int[] {1, 2, 3}, ints(table, 3));
        assertEquals(new nvrtcProgram(), program);
    }

    @Test
    void nvrtcDescribesItselfAndItsErrors() {
        Needs.nvrtc();
        int[] architectures = filled(new int[intOf(JNvrtc::nvrtcGetNumSupportedArchs)], JNvrtc::nvrtcGetSupportedArchs);
        nvrtcProgram program =
                filled(new nvrtcProgram(), blank -> nvrtcCreateProgram(blank, "nonsense", "bad.cu", 0, null, null));

        assertEquals(
                nvrtcGetErrorString(NVRTC_ERROR_COMPILATION), failureOf(() -> nvrtcCompileProgram(program, 0, null)));
        String log = textOf(text -> nvrtcGetProgramLog(program, text));
        assertTrue(log.contains("bad.cu(1)"), log);
        assertEquals(log.length() + 1, longOf(size -> nvrtcGetProgramLogSize(program, size)));
        assertTrue(IntStream.of(architectures).anyMatch(number -> architecture().equals("sm_" + number)));
        assertTrue(intOf(major -> nvrtcVersion(major, new int[1])) >= 11);
        nvrtcDestroyProgram(program);
    }

    @Test
    void nvrtcGivesEachKindOfCode() {
        byte[] lto = Kernels.compiled(
                Kernels.ADD,
                List.of("-dlto"),
                program -> bytesOf(size -> nvrtcGetLTOIRSize(program, size), code -> nvrtcGetLTOIR(program, code)));
        byte[] optix = Kernels.compiled(
                Kernels.ADD,
                List.of("--optix-ir"),
                program -> bytesOf(size -> nvrtcGetOptiXIRSize(program, size), code -> nvrtcGetOptiXIR(program, code)));
        long ptxBytes =
                Kernels.compiled(Kernels.ADD, List.of(), program -> longOf(size -> nvrtcGetPTXSize(program, size)));

        assertEquals(ByteBuffer.wrap(lto, 0, 4), ByteBuffer.wrap(optix, 0, 4), "both start with NVVM's magic number");
        assertNotEquals(0, lto[0]);
        assertEquals(Kernels.ptx(Kernels.ADD).length() + 1, ptxBytes);
    }

    /** CUDA 13 has dropped the symbols that upstream calls. */
    @Test
    @Tag(Conformance.CORRECTED)
    void nvvmIsTheOldNameOfTheCodeForLinkTimeOptimisation() {
        Kernels.compiled(Kernels.ADD, List.of("-dlto"), program -> {
            assertArrayEquals(
                    bytesOf(size -> nvrtcGetLTOIRSize(program, size), code -> nvrtcGetLTOIR(program, code)),
                    bytesOf(size -> nvrtcGetNVVMSize(program, size), code -> nvrtcGetNVVM(program, code)));
            return null;
        });
    }

    @Test
    @Tag(Conformance.PTX_COMPILER)
    void ptxCompilerGivesCodeThatRuns() {
        Needs.nvrtc();
        JNvPTXCompiler.setExceptionsEnabled(true);
        byte[] ptx = """
                .version 7.8
                .target sm_75
                .address_size 64
                .visible .entry add(.param .u64 data, .param .u32 amount) {
                    .reg .u64 address;
                    .reg .u32 value;
                    ld.param.u64 address, [data];
                    ld.param.u32 value, [amount];
                    red.add.u32 [address], value;
                    ret;
                }
                \0""".getBytes();
        nvPTXCompilerHandle compiler = new nvPTXCompilerHandle();
        nvPTXCompilerCreate(compiler, ptx.length, ptx);

        nvPTXCompilerCompile(compiler, 2, new String[] {"--gpu-name=" + architecture(), "--verbose"});

        byte[] cubin = bytesOf(
                size -> nvPTXCompilerGetCompiledProgramSize(compiler, size),
                code -> nvPTXCompilerGetCompiledProgram(compiler, code));
        byte[] log = bytesOf(
                size -> nvPTXCompilerGetInfoLogSize(compiler, size), text -> nvPTXCompilerGetInfoLog(compiler, text));
        assertAdds(module -> cuModuleLoadData(module, cubin));
        assertTrue(new String(log).contains("registers"), new String(log));
        assertEquals(0, longOf(size -> nvPTXCompilerGetErrorLogSize(compiler, size)));
        assertEquals(0, filled(new byte[1], text -> nvPTXCompilerGetErrorLog(compiler, text))[0]);
        assertTrue(intOf(major -> nvPTXCompilerGetVersion(major, new int[1])) >= 12);
        nvPTXCompilerDestroy(compiler);
    }

    @Test
    void errorLogReachesAnArrayInATable() {
        String broken = brokenPtx();
        byte[] log = new byte[1024];
        int[] options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
        Pointer values = Pointer.to(Pointer.to(log), new Pointer().withByteOffset(log.length));

        assertEquals(
                "CUDA_ERROR_INVALID_PTX",
                failureOf(() -> cuModuleLoadDataEx(new CUmodule(), broken, 2, options, values)));
        assertTrue(new String(log).contains("nonsense"), new String(log));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void jitOptionsReceiveLogsAndTheWallTime() {
        JITOptions good = logging();
        JITOptions bad = logging();
        // The comment keeps the driver from taking the code out of its cache.
        String fresh = Kernels.ptx(Kernels.ADD) + "// " + System.nanoTime();

        assertAdds(module -> cuModuleLoadDataJIT(module, Pointer.to(fresh.getBytes()), good));
        assertEquals(
                "CUDA_ERROR_INVALID_PTX",
                failureOf(() -> cuModuleLoadDataJIT(
                        new CUmodule(), Pointer.to(brokenPtx().getBytes()), bad)));

        assertTrue(good.getString(CU_JIT_INFO_LOG_BUFFER).contains("registers"), good.toString());
        assertEquals(
                good.getString(CU_JIT_INFO_LOG_BUFFER).length(), good.getInt(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES), 1);
        assertTrue(
                good.getFloat(CU_JIT_WALL_TIME) > 0.001 && good.getFloat(CU_JIT_WALL_TIME) < 600_000, good.toString());
        assertTrue(bad.getString(CU_JIT_ERROR_LOG_BUFFER).contains("nonsense"), bad.toString());
    }

    @Test
    void linkerJoinsDataAndFiles() throws IOException {
        CUlinkState state = link(new JITOptions());
        Path callee = Files.writeString(folder.resolve("callee.ptx"), relocatable(CALLEE));
        Pointer cubin = new Pointer();

        cuLinkAddFile(state, CU_JIT_INPUT_PTX, callee.toString(), new JITOptions());

        assertTrue(longOf(size -> cuLinkComplete(state, cubin, size)) > 0);
        assertAdds(module -> cuModuleLoadDataEx(module, cubin, 0, new int[0], Pointer.to(new int[0])));
    }

    @Test
    @Tag(Conformance.CORRECTED)
    void linkerLogsWhatIsMissing() {
        JITOptions options = logging();
        CUlinkState state = link(options);
        System.gc();

        failureOf(() -> cuLinkComplete(state, new Pointer(), new long[1]));

        assertTrue(options.getString(CU_JIT_ERROR_LOG_BUFFER).contains("twice"), options.toString());
    }

    private CUlinkState link(JITOptions options) {
        CUlinkState state = owned(new CUlinkState(), blank -> cuLinkCreate(options, blank), JCudaDriver::cuLinkDestroy);
        byte[] caller = (relocatable(CALLER) + "\0").getBytes();
        cuLinkAddData(state, CU_JIT_INPUT_PTX, Pointer.to(caller), caller.length, "caller", new JITOptions());
        return state;
    }

    private static String brokenPtx() {
        return Kernels.ptx(Kernels.ADD).replace("ret;", "nonsense;");
    }

    private static String relocatable(String source) {
        return Kernels.compiled(source, List.of("-rdc=true"), program -> textOf(ptx -> nvrtcGetPTX(program, ptx)));
    }

    private static JITOptions logging() {
        JITOptions options = new JITOptions();
        options.putFloat(CU_JIT_WALL_TIME, 0);
        options.putInt(CU_JIT_LOG_VERBOSE, 1);
        options.putBytes(CU_JIT_INFO_LOG_BUFFER, new byte[4096]);
        options.putInt(CU_JIT_INFO_LOG_BUFFER_SIZE_BYTES, 4096);
        options.putBytes(CU_JIT_ERROR_LOG_BUFFER, new byte[4096]);
        options.putInt(CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES, 4096);
        return options;
    }

    private byte[] cubin() {
        return Kernels.compiled(
                Kernels.ADD,
                List.of("-arch=" + architecture()),
                program -> bytesOf(size -> nvrtcGetCUBINSize(program, size), code -> nvrtcGetCUBIN(program, code)));
    }

    private void assertAdds(Consumer<CUmodule> load) {
        CUdeviceptr data = zeroed(Sizeof.INT);
        Kernels.launch(Kernels.find(module(load), "add"), 1, Pointer.to(data), Kernels.value(7));
        assertArrayEquals(new int[] {7}, ints(data, 1));
    }
}
