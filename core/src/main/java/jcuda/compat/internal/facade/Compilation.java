package jcuda.compat.internal.facade;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import jcuda.compat.CudaCallException;
import jcuda.compat.internal.backend.Backend;
import jcuda.compat.internal.backend.Selection;
import jcuda.compat.internal.debug.DebugMode;
import jcuda.compat.internal.kernel.signature.CppType;
import jcuda.compat.internal.kernel.signature.MangledName;
import jcuda.compat.internal.link.Frame;

/**
 * CUDA C++ with all that it takes to compile it.
 *
 * @param architecture the device's, as a number such as 90
 */
public record Compilation(String source, List<String> options, int architecture) {
    /**
     * The symbol of an instance of this kernel spells its argument. That is the only way to learn the type of a
     * variable, or of an {@code extern "C"} kernel.
     */
    private static final String SPELL = "jcuda_spell";

    private static final String SPELLING_TEMPLATE = "\n\ntemplate <class jcuda_T> __global__ void " + SPELL + "() {}\n";

    /**
     * A kernel or a variable.
     *
     * @param pointer the type of its address
     */
    public record Declaration(String symbol, Optional<CppType> pointer) {}

    /**
     * What to load, and what is in it.
     *
     * @param image machine code, or PTX
     */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    public record Result(byte[] image, Map<String, Declaration> declarations) {}

    /** Takes the names of kernels and variables as C++ has them, and so also instantiates templates. */
    public Result compile(Collection<String> names) {
        return run(names, true);
    }

    /** Finds one more name, without making code where the compiler can leave that out. */
    Declaration lookUp(String name) {
        return run(List.of(name), false).declarations().values().iterator().next();
    }

    private Result run(Collection<String> names, boolean withCode) {
        try {
            return run(names, withCode, true);
        } catch (CudaCallException failure) {
            if (!String.valueOf(failure.getMessage()).contains(SPELL)) {
                throw failure;
            }
            // C++03 has no decltype, and a private type is no argument for a kernel. A wrong name gets a plain log.
            return run(names, withCode, false);
        }
    }

    private Result run(Collection<String> names, boolean withCode, boolean withTypes) {
        try (Frame frame = Frame.open();
                NvrtcProgram program = new NvrtcProgram(frame, withTypes ? source + SPELLING_TEMPLATE : source)) {
            for (String name : names) {
                program.addName(addressOf(name));
                if (withTypes) {
                    program.addName(spellingOf(name));
                }
            }
            List<String> all = allOptions(program);
            if (!withCode && program.isAtLeast(12, 6)) {
                all.add("--fdevice-syntax-only");
            }
            program.compile(all);
            Map<String, Declaration> declarations = new HashMap<>();
            for (String name : names) {
                Optional<CppType> pointer = withTypes ? pointerTo(name, program) : Optional.empty();
                declarations.put(name, new Declaration(program.symbolOf(addressOf(name)), pointer));
            }
            return new Result(withCode ? program.image() : new byte[0], declarations);
        }
    }

    private static Optional<CppType> pointerTo(String name, NvrtcProgram program) {
        return MangledName.read(program.symbolOf(spellingOf(name)))
                .map(instance -> instance.templateArguments().get(0))
                .filter(type -> type.form() == CppType.Form.POINTER);
    }

    /** A cast, which picks one of several overloads, is an address already. */
    private static String addressOf(String name) {
        return name.matches("(?s)\\s*([&(]|static_cast\\b).*") ? name : "&" + name;
    }

    private static String spellingOf(String name) {
        return SPELL + "<decltype(" + addressOf(name) + ")>";
    }

    /** The caller's folders of headers come first, and so win over the toolkit's. */
    private List<String> allOptions(NvrtcProgram program) {
        List<String> all = new ArrayList<>(options);
        Backend.headerFolders().forEach(folder -> all.add("--include-path=" + folder));
        if (options.stream().noneMatch(option -> option.matches("(-arch|--gpu-architecture)\\b.*"))) {
            all.add(target(program));
        }
        // Reports of faults and races then name the line of the source.
        if ((!Selection.isNvidia() || DebugMode.isOn())
                && options.stream()
                        .noneMatch(option -> option.matches("-G|--device-debug|-lineinfo|--generate-line-info"))) {
            all.add("-lineinfo");
        }
        return all;
    }

    /**
     * Machine code loads even on a driver older than NVRTC. For a device newer than NVRTC only PTX will do, as for the
     * CPU.
     */
    private String target(NvrtcProgram program) {
        int nearest = IntStream.of(program.architectures())
                .filter(each -> each <= architecture)
                .max()
                .orElse(architecture);
        return (nearest == architecture && Selection.isNvidia() ? "-arch=sm_" : "-arch=compute_") + nearest;
    }
}
