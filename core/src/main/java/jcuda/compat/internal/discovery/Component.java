package jcuda.compat.internal.discovery;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A library of the CUDA toolkit. */
public enum Component {
    RUNTIME("the CUDA runtime", "cudart", null, "cuda-cudart"),
    CUBLAS("cuBLAS", "cublas", "cublasLt", "libcublas"),
    NVRTC("NVRTC", "nvrtc", "nvrtc-builtins", "cuda-nvrtc"),
    JIT_LINK("nvJitLink", "nvJitLink", null, "libnvjitlink");

    private final String title;
    private final String stem;
    private final @Nullable String companionStem;
    private final String condaPackage;

    Component(String title, String stem, @Nullable String companionStem, String condaPackage) {
        this.title = title;
        this.stem = stem;
        this.companionStem = companionStem;
        this.condaPackage = condaPackage;
    }

    String title() {
        return title;
    }

    String condaPackage() {
        return condaPackage;
    }

    String fileName(Machine machine, int major) {
        if (machine.windows()) {
            return switch (this) {
                case RUNTIME -> machine.libraryFile(stem, major == 11 ? "110" : String.valueOf(major));
                case CUBLAS -> machine.libraryFile(stem, String.valueOf(major));
                case NVRTC -> machine.libraryFile(stem, major == 11 ? "112_0" : major + "0_0");
                case JIT_LINK -> stem + "_" + major + "0_0.dll";
            };
        }
        String minor = switch (this) {
            case RUNTIME -> ".0";
            case NVRTC -> ".2";
            case CUBLAS, JIT_LINK -> "";
        };
        return machine.libraryFile(stem, major + (major == 11 ? minor : ""));
    }

    /**
     * A glob for the library that this one needs from its own folder, where the system's loader might not look. The
     * name of NVRTC's has the minor version too.
     */
    Optional<String> companionGlob(Machine machine, int major) {
        return Optional.ofNullable(companionStem)
                .map(name -> machine.libraryFile(name, major + (this == NVRTC ? "*" : "")));
    }
}
