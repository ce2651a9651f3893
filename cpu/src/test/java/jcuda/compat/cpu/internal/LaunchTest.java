package jcuda.compat.cpu.internal;

import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_CUBIN;
import static jcuda.driver.CUjitInputType.CU_JIT_INPUT_LIBRARY;
import static jcuda.driver.CUlimit.CU_LIMIT_MALLOC_HEAP_SIZE;
import static jcuda.driver.CUresult.CUDA_SUCCESS;
import static jcuda.driver.JCudaDriver.cuCtxSetLimit;
import static jcuda.driver.JCudaDriver.cuCtxSynchronize;
import static jcuda.driver.JCudaDriver.cuLinkAddData;
import static jcuda.driver.JCudaDriver.cuLinkAddFile;
import static jcuda.driver.JCudaDriver.cuLinkComplete;
import static jcuda.driver.JCudaDriver.cuLinkCreate;
import static jcuda.driver.JCudaDriver.cuLinkDestroy;
import static jcuda.driver.JCudaDriver.cuModuleLoadDataEx;
import static jcuda.driver.JCudaDriver.cuModuleUnload;
import static jcuda.driver.JCudaDriver.cuStreamQuery;
import static jcuda.driver.JCudaDriver.cuStreamSynchronize;
import static jcuda.runtime.JCuda.cudaMemGetInfo;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import jcuda.Pointer;
import jcuda.driver.CUfunction;
import jcuda.driver.CUlinkState;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JITOptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Loading and launching, where the explanation or the behaviour is the back end's own. */
class LaunchTest extends WithKernels {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''            | INVALID_IMAGE           | the image is empty
            hello         | INVALID_IMAGE           | neither PTX
            .version 99.0 | UNSUPPORTED_PTX_VERSION | 99.0
            """)
    void imageThatDoesNotLoadSaysWhy(String image, String status, String explanation) {
        assertExplained("CUDA_ERROR_" + status, explanation, () -> load(image));
    }

    @Test
    void faultyPtxIsExplainedByItsLine() {
        assertExplained("CUDA_ERROR_INVALID_PTX", "PTX line 7", () -> kernel("nonsense;"));
    }

    @Test
    void mangledNameIsSuggested() {
        CUmodule module = load(HEADER + ".visible .entry _Z3addPi() { ret; }");

        assertExplained("CUDA_ERROR_NOT_FOUND", "it has _Z3addPi", () -> find(module, "add"));
    }

    @Test
    void linkerTakesPtxForACubinAndRefusesALibraryByName(@TempDir Path folder) throws IOException {
        Path library = Files.writeString(folder.resolve("libcudadevrt.a"), "!<arch>\nobjects");
        byte[] ptx = ptx("", "st.global.u32 [a], 3;").getBytes(StandardCharsets.US_ASCII);
        CUlinkState linker = made(new CUlinkState(), blank -> cuLinkCreate(new JITOptions(), blank));
        Pointer memory = allocate(4);

        assertExplained(
                "CUDA_ERROR_NOT_SUPPORTED",
                "libcudadevrt.a is a library",
                () -> cuLinkAddFile(linker, CU_JIT_INPUT_LIBRARY, library.toString(), new JITOptions()));
        cuLinkAddData(linker, CU_JIT_INPUT_CUBIN, Pointer.to(ptx), ptx.length, "k", new JITOptions());
        Pointer image = made(new Pointer(), blank -> cuLinkComplete(linker, blank, new long[1]));
        launch(find(made(new CUmodule(), blank -> cuModuleLoadDataEx(blank, image, 0, null, null)), "k"), memory, null);
        cuLinkDestroy(linker);

        assertArrayEquals(new int[] {3}, ints(memory, 1));
    }

    @Test
    void kernelThatNeedsAGpuIsRefusedAndItsNeighbourRuns() {
        CUmodule module = load(ptx("", ".reg .f32 f; tex.1d.v4.f32.s32 {f, f, f, f}, [a, {x}];")
                + ".visible .entry plain(.param .u64 p) { ret; }");

        assertExplained("CUDA_ERROR_NOT_SUPPORTED", "tex", () -> launch(find(module, "k"), new Pointer(), null));
        launch(find(module, "plain"), new Pointer(), null);
        assertEquals(CUDA_SUCCESS, cuCtxSynchronize());
    }

    @Test
    void kernelThatSpinsBlocksNeitherItsCallerNorAnotherStream() {
        Pointer flag = holding(Pointer.to(new int[1]), 4);
        CUstream waiting = stream();
        CUfunction spin = kernel("again: ld.volatile.global.u32 x, [a]; setp.eq.u32 q, x, 0; @q bra again;");

        launch(spin, flag, waiting);
        assertExplained("CUDA_ERROR_NOT_READY", "", () -> cuStreamQuery(waiting));
        launch(kernel("st.volatile.global.u32 [a], 1;"), flag, stream());

        assertEquals(CUDA_SUCCESS, cuStreamSynchronize(waiting));
    }

    @Test
    void heapHasTheContextsLimitWhichThenStays() {
        CUfunction asksForAMebibyte = find(
                load(ptx(
                        ".extern .func (.param .b64 r) malloc(.param .b64 n);",
                        ".param .b64 n; .param .b64 r; .reg .b64 m; st.param.b64 [n], 1048576; call (r), malloc, (n);"
                                + " ld.param.b64 m, [r]; setp.ne.u64 q, m, 0; selp.u32 x, 1, 0, q; st.u32 [a], x;")),
                "k");
        Pointer succeeded = allocate(8);
        cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 3 << 19);

        launch(asksForAMebibyte, succeeded, null);
        launch(asksForAMebibyte, succeeded.withByteOffset(4), null);

        assertArrayEquals(new int[] {1, 0}, ints(succeeded, 2));
        assertExplained(
                "CUDA_ERROR_INVALID_VALUE", "cannot change", () -> cuCtxSetLimit(CU_LIMIT_MALLOC_HEAP_SIZE, 8 << 20));
    }

    @Test
    void unloadingFreesTheVariables() {
        long before = freeBytes();
        CUmodule module = load(ptx(".global .b8 large[1000000];", "ret;"));
        assertEquals(before - 1_000_000, freeBytes());

        cuModuleUnload(module);

        assertEquals(before, freeBytes());
    }

    private static long freeBytes() {
        return made(new long[1], free -> cudaMemGetInfo(free, new long[1]))[0];
    }
}
