package io.github.jcudacompat.compilers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.kit.Project;
import io.github.jcudacompat.kit.parity.Upstream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** NVIDIA's real compilers give through our classes what they give through upstream's natives. */
abstract class CompilerParityBase {

    /** The libraries that our classes may choose from. */
    abstract List<Path> libraries();

    @TestFactory
    Stream<DynamicTest> scenarios(@TempDir Path home) throws Exception {
        for (Path library : libraries()) {
            Files.createSymbolicLink(home.resolve(library.getFileName()), library);
        }
        System.setProperty("jcuda.home", home.toString());
        // Ours first, so that upstream's native finds the same NVRTC already loaded.
        Map<String, String> actual = new CompilerScenarios().get();
        Map<?, ?> expected = Upstream.outcomesOf(CompilerScenarios.class);
        return actual.keySet().stream()
                .map(name -> dynamicTest(name, () -> assertEquals(expected.get(name), actual.get(name))));
    }

    static Path inToolkit(String fileName) {
        return Project.cuda("12.6").resolve("lib").resolve(fileName);
    }
}
