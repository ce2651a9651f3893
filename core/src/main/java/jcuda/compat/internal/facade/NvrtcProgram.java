package jcuda.compat.internal.facade;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.arguments.ArrayArguments;
import jcuda.compat.internal.arguments.StringArguments;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.errors.LikelyCauses;
import jcuda.compat.internal.link.CStrings;
import jcuda.compat.internal.link.Frame;
import jcuda.nvrtc.nvrtcResult;

/** One of NVRTC's programs, whose failures throw with its log. */
final class NvrtcProgram implements AutoCloseable {
    private final NvrtcApi nvrtc = Backend.NVRTC.get();
    private final Frame frame;
    private long program;

    NvrtcProgram(Frame frame, String source) {
        this.frame = frame;
        long created = frame.slot();
        check(
                "nvrtcCreateProgram",
                nvrtc.nvrtcCreateProgram(
                        created, CStrings.in(frame, source), CStrings.in(frame, "kernel.cu"), 0, 0, 0));
        program = memory().getLong(created);
    }

    /** Whether the compiler is from this version of CUDA or a later one. */
    boolean isAtLeast(int major, int minor) {
        long itsMajor = frame.slot();
        long itsMinor = frame.slot();
        check("nvrtcVersion", nvrtc.nvrtcVersion(itsMajor, itsMinor));
        return memory().getInt(itsMajor) > major
                || (memory().getInt(itsMajor) == major && memory().getInt(itsMinor) >= minor);
    }

    int[] architectures() {
        long count = frame.slot();
        check("nvrtcGetNumSupportedArchs", nvrtc.nvrtcGetNumSupportedArchs(count));
        int[] known = new int[memory().getInt(count)];
        long list = frame.zeroed((long) known.length * Integer.BYTES);
        check("nvrtcGetSupportedArchs", nvrtc.nvrtcGetSupportedArchs(list));
        ArrayArguments.read(list, known, known.length);
        return known;
    }

    void addName(String expression) {
        check("nvrtcAddNameExpression", nvrtc.nvrtcAddNameExpression(program, CStrings.in(frame, expression)));
    }

    void compile(List<String> options) {
        long table = StringArguments.in(frame, "compile", "options", options.toArray(String[]::new), options.size());
        check("nvrtcCompileProgram", nvrtc.nvrtcCompileProgram(program, options.size(), table));
    }

    String symbolOf(String expression) {
        long symbol = frame.slot();
        check("nvrtcGetLoweredName", nvrtc.nvrtcGetLoweredName(program, CStrings.in(frame, expression), symbol));
        return CStrings.read(memory().getLong(symbol));
    }

    /** Machine code if there is any, and else PTX. */
    byte[] image() {
        byte[] cubin = fetch("nvrtcGetCUBIN", nvrtc::nvrtcGetCUBINSize, nvrtc::nvrtcGetCUBIN);
        return cubin.length > 0 ? cubin : fetch("nvrtcGetPTX", nvrtc::nvrtcGetPTXSize, nvrtc::nvrtcGetPTX);
    }

    @Override
    public void close() {
        nvrtc.nvrtcDestroyProgram(frame.slot(program));
    }

    private byte[] fetch(String function, Statuses.Getter<Long> size, Statuses.Getter<Long> content) {
        long bytes = frame.slot();
        check(function + "Size", size.get(program, bytes));
        byte[] result = new byte[Math.toIntExact(memory().getLong(bytes))];
        if (result.length > 0) {
            long copy = frame.allocate(result.length);
            check(function, content.get(program, copy));
            ArrayArguments.read(copy, result, result.length);
        }
        return result;
    }

    private void check(String function, int status) {
        if (status != nvrtcResult.NVRTC_SUCCESS) {
            throw Statuses.failure(function, status, nvrtcResult.stringFor(status), LikelyCauses.nvrtcLog(program));
        }
    }
}
