package jcuda.compat.internal.discovery;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A library of the CUDA toolkit. */
public enum Component {
    RUNTIME("the CUDA runtime", "cudart", null, "cuda-cudart"),
    CUBLAS("cuBLAS", "cublas", "cublasLt", "libcublas");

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
        String version = String.valueOf(major);
        if (this == RUNTIME && major == 11) {
            version = machine.windows() ? "110" : "11.0";
        }
        return machine.libraryFile(stem, version);
    }

    /** The library that this one needs from its own folder, where the system's loader might not look. */
    Optional<String> companionFileName(Machine machine, int major) {
        return Optional.ofNullable(companionStem).map(name -> machine.libraryFile(name, String.valueOf(major)));
    }
}
