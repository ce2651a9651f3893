package jcuda.compat.internal.library;

import java.util.List;
import java.util.Map;
import jcuda.nvptxcompiler.nvPTXCompileResult;

/** The PTX compiler. The toolkit has it only as a static library, so the driver's is used, or else nvJitLink. */
public final class PtxCompilerLibrary implements NativeLibrary {
    public static final NativeLibrary INSTANCE = new PtxCompilerLibrary();

    private static final Map<Failure, Integer> STATUSES =
            Map.of(Failure.OTHER, nvPTXCompileResult.NVPTXCOMPILE_ERROR_INTERNAL);

    @Override
    public String title() {
        return "the PTX compiler";
    }

    @Override
    public Map<Failure, Integer> statuses() {
        return STATUSES;
    }

    @Override
    public List<String> entryClasses() {
        return List.of("jcuda.nvptxcompiler.JNvPTXCompiler");
    }
}
