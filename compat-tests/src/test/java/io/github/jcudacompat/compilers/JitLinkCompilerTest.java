package io.github.jcudacompat.compilers;

import java.nio.file.Path;
import java.util.List;

/** On a machine without a driver, the PTX compiler is nvJitLink. */
class JitLinkCompilerTest extends CompilerParityBase {

    @Override
    List<Path> libraries() {
        return List.of(
                inToolkit("libnvrtc.so.12"), inToolkit("libnvrtc-builtins.so.12.6"), inToolkit("libnvJitLink.so.12"));
    }
}
