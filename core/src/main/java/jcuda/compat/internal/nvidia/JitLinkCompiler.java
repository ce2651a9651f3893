package jcuda.compat.internal.nvidia;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_ERROR_COMPILATION_FAILURE;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_ERROR_INTERNAL;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_ERROR_INVALID_INPUT;
import static jcuda.nvptxcompiler.nvPTXCompileResult.NVPTXCOMPILE_SUCCESS;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.LongStream;
import jcuda.compat.internal.api.JitLinkApi;
import jcuda.compat.internal.api.PtxCompilerApi;
import org.jspecify.annotations.Nullable;

/** The PTX compiler's interface on top of nvJitLink, for machines whose driver does not offer it. */
final class JitLinkCompiler implements PtxCompilerApi {

    /** A piece of PTX, and the result of its last compilation. */
    private record Compiler(String ptx, JitLinkRun run) {}

    private final JitLinkApi jitLink;
    private final Map<Long, Compiler> compilers = new ConcurrentHashMap<>();
    private final AtomicLong handles = new AtomicLong();

    JitLinkCompiler(JitLinkApi jitLink) {
        this.jitLink = jitLink;
    }

    @Override
    public int nvPTXCompilerGetVersion(long major, long minor) {
        return jitLink.nvJitLinkVersion(major, minor) == 0 ? NVPTXCOMPILE_SUCCESS : NVPTXCOMPILE_ERROR_INTERNAL;
    }

    @Override
    public int nvPTXCompilerCreate(long compiler, long ptxCodeLen, long ptxCode) {
        if (ptxCode == 0 || ptxCodeLen <= 0) {
            return NVPTXCOMPILE_ERROR_INVALID_INPUT;
        }
        String ptx = StandardCharsets.ISO_8859_1
                .decode(memory().view(ptxCode, Math.toIntExact(ptxCodeLen)))
                .toString();
        long handle = handles.incrementAndGet();
        compilers.put(handle, new Compiler(ptx, JitLinkRun.NONE));
        memory().putLong(compiler, handle);
        return NVPTXCOMPILE_SUCCESS;
    }

    @Override
    public int nvPTXCompilerDestroy(long compiler) {
        if (compilers.remove(memory().getLong(compiler)) == null) {
            return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
        }
        memory().putLong(compiler, 0);
        return NVPTXCOMPILE_SUCCESS;
    }

    @Override
    public int nvPTXCompilerCompile(long compiler, int numCompileOptions, long compileOptions) {
        Compiler found = compilers.get(compiler);
        if (found == null) {
            return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
        }
        List<String> options = LongStream.range(0, numCompileOptions)
                .mapToObj(i -> memory().getString(memory().getLong(compileOptions + i * Long.BYTES)))
                .toList();
        JitLinkRun run = JitLinkRun.compile(jitLink, found.ptx(), options);
        compilers.replace(compiler, new Compiler(found.ptx(), run));
        return run.cubin() == null ? NVPTXCOMPILE_ERROR_COMPILATION_FAILURE : NVPTXCOMPILE_SUCCESS;
    }

    @Override
    public int nvPTXCompilerGetCompiledProgramSize(long compiler, long binaryImageSize) {
        return give(compiler, JitLinkRun::cubin, sizeTo(binaryImageSize));
    }

    @Override
    public int nvPTXCompilerGetCompiledProgram(long compiler, long binaryImage) {
        return give(compiler, JitLinkRun::cubin, contentTo(binaryImage));
    }

    @Override
    public int nvPTXCompilerGetErrorLogSize(long compiler, long errorLogSize) {
        return give(compiler, JitLinkRun::errorLog, sizeTo(errorLogSize));
    }

    @Override
    public int nvPTXCompilerGetErrorLog(long compiler, long errorLog) {
        return give(compiler, JitLinkRun::errorLog, contentTo(errorLog));
    }

    @Override
    public int nvPTXCompilerGetInfoLogSize(long compiler, long infoLogSize) {
        return give(compiler, JitLinkRun::infoLog, sizeTo(infoLogSize));
    }

    @Override
    public int nvPTXCompilerGetInfoLog(long compiler, long infoLog) {
        return give(compiler, JitLinkRun::infoLog, contentTo(infoLog));
    }

    private int give(long compiler, Function<JitLinkRun, byte @Nullable []> part, Consumer<byte[]> receiver) {
        Compiler found = compilers.get(compiler);
        if (found == null) {
            return NVPTXCOMPILE_ERROR_INVALID_COMPILER_HANDLE;
        }
        byte[] bytes = part.apply(found.run());
        if (bytes == null) {
            return NVPTXCOMPILE_ERROR_COMPILER_INVOCATION_INCOMPLETE;
        }
        receiver.accept(bytes);
        return NVPTXCOMPILE_SUCCESS;
    }

    private static Consumer<byte[]> sizeTo(long address) {
        return bytes -> memory().putLong(address, bytes.length);
    }

    private static Consumer<byte[]> contentTo(long address) {
        return bytes -> memory().copyFromArray(bytes, 0, address, bytes.length);
    }
}
