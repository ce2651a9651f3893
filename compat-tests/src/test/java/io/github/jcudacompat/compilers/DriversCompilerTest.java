package io.github.jcudacompat.compilers;

import io.github.jcudacompat.kit.Project;
import java.nio.file.Path;
import java.util.List;

class DriversCompilerTest extends CompilerParityBase {

    @Override
    List<Path> libraries() {
        return List.of(
                inToolkit("libnvrtc.so.12"),
                inToolkit("libnvrtc-builtins.so.12.6"),
                Project.driver().resolve("libnvidia-ptxjitcompiler.so.1"));
    }
}
