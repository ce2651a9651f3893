package jcuda.compat.internal.facade;

import static jcuda.compat.internal.link.Linkers.memory;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.compat.internal.api.NvrtcApi;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.link.Frame;
import jcuda.compat.internal.marshal.ArrayArguments;
import jcuda.compat.internal.marshal.CStrings;
import jcuda.compat.internal.marshal.Causes;
import jcuda.nvrtc.nvrtcResult;

/** Compiles CUDA C++ for one kernel, with NVRTC. */
public final class Compilation {

    /**
     * What to load, and the kernel's name in it.
     *
     * @param image machine code, or PTX
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Compiled(byte[] image, String mangledName) {}

    private final NvrtcApi nvrtc = Backend.NVRTC.get();
    private final Frame frame;
    private long program;

    private Compilation(Frame frame) {
        this.frame = frame;
    }

    /** Takes the device's architecture as a number such as 90. */
    public static Compiled compile(String source, String name, List<String> options, int architecture) {
        try (Frame frame = Frame.open()) {
            return new Compilation(frame).run(source, name, options, architecture);
        }
    }

    private Compiled run(String source, String name, List<String> options, int architecture) {
        long created = frame.slot();
        check(
                "nvrtcCreateProgram",
                nvrtc.nvrtcCreateProgram(
                        created, CStrings.in(frame, source), CStrings.in(frame, "kernel.cu"), 0, 0, 0));
        program = memory().getLong(created);
        try {
            // This is what lets a kernel do without extern "C", and be an instance of a template.
            long expression = CStrings.in(frame, name);
            check("nvrtcAddNameExpression", nvrtc.nvrtcAddNameExpression(program, expression));
            String[] all = withTarget(options, architecture);
            check(
                    "nvrtcCompileProgram",
                    nvrtc.nvrtcCompileProgram(
                            program, all.length, CStrings.in(frame, "compile", "options", all, all.length)));
            long mangled = frame.slot();
            check("nvrtcGetLoweredName", nvrtc.nvrtcGetLoweredName(program, expression, mangled));
            byte[] cubin = fetch("nvrtcGetCUBIN", nvrtc::nvrtcGetCUBINSize, nvrtc::nvrtcGetCUBIN);
            return new Compiled(
                    cubin.length > 0 ? cubin : fetch("nvrtcGetPTX", nvrtc::nvrtcGetPTXSize, nvrtc::nvrtcGetPTX),
                    CStrings.read(memory().getLong(mangled)));
        } finally {
            nvrtc.nvrtcDestroyProgram(created);
        }
    }

    /** Machine code loads even on a driver older than NVRTC. For a device newer than NVRTC, only PTX will do. */
    private String[] withTarget(List<String> options, int architecture) {
        if (options.stream().anyMatch(option -> option.matches("(-arch|--gpu-architecture)\\b.*"))) {
            return options.toArray(String[]::new);
        }
        long count = frame.slot();
        check("nvrtcGetNumSupportedArchs", nvrtc.nvrtcGetNumSupportedArchs(count));
        int[] known = new int[memory().getInt(count)];
        long list = frame.zeroed((long) known.length * Integer.BYTES);
        check("nvrtcGetSupportedArchs", nvrtc.nvrtcGetSupportedArchs(list));
        ArrayArguments.read(list, known, known.length);
        int nearest =
                IntStream.of(known).filter(each -> each <= architecture).max().orElse(architecture);
        String target = (nearest == architecture ? "-arch=sm_" : "-arch=compute_") + nearest;
        return Stream.concat(options.stream(), Stream.of(target)).toArray(String[]::new);
    }

    private byte[] fetch(String function, Calls.Getter<Long> size, Calls.Getter<Long> content) {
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
            throw Calls.failure(function, status, nvrtcResult.stringFor(status), Causes.nvrtcLog(program));
        }
    }
}
