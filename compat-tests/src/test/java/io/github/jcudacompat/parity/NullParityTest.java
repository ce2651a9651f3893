package io.github.jcudacompat.parity;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.support.Legacy;
import io.github.jcudacompat.support.Outcome;
import io.github.jcudacompat.support.Project;
import io.github.jcudacompat.support.StandIns;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Wherever we refuse a null argument, upstream's natives refuse it too, and in the same words. */
class NullParityTest {
    /** Upstream forgets to check these. The first two take the JVM down. */
    private static final Set<String> UNCHECKED = Set.of(
            "cudaDeviceGetTexture1DLinearMaxWidth fmtDesc",
            "cublasMigrateComputeType_new computeType",
            "cudaThreadGetLimit pValue");

    /** For these, upstream's message names the wrong function or parameter. */
    private static final Set<String> MISWORDED = Set.of(
            "cudaMemGetInfo",
            "cudaStreamGetId",
            "cudaStreamAddCallback",
            "cublasGemmEx",
            "cublasGemmBatchedEx",
            "cublasGemmStridedBatchedEx");

    @TestFactory
    Stream<DynamicTest> nullArguments(@TempDir Path folder) throws IOException {
        // Upstream's cuBLAS native only loads where there is a library of that name.
        System.load(StandIns.build(folder, "Cublas", 12).toString());

        return Project.libraries().stream()
                .filter(library -> library.legacy() != null)
                .flatMap(library -> library.functions().stream()
                        .filter(function -> !(function.body() instanceof Function.Internal
                                || function.body() instanceof Function.Unsupported))
                        .map(function -> dynamicTest(function.name(), () -> compare(library, function))));
    }

    private static void compare(Library library, Function function) throws ClassNotFoundException {
        Class<?> ours = Class.forName(library.legacy().type().reflectionName());
        for (int i = 0; i < function.parameters().size(); i++) {
            Parameter parameter = function.parameters().get(i);
            String name = function.name() + " " + parameter.name();
            if (parameter.isPlain() || parameter.nullable()) {
                continue;
            }
            String refusal = new NullPointerException(
                            "Parameter '" + parameter.name() + "' is null for " + function.name())
                    .toString();
            assertEquals(refusal, callWithNull(ours, function, i));
            if (!UNCHECKED.contains(name)) {
                String theirs = callWithNull(Upstream.theirs(ours), function, i);
                if (MISWORDED.contains(function.name())) {
                    assertTrue(theirs.startsWith(NullPointerException.class.getName()), theirs);
                } else if (!theirs.startsWith(UnsupportedOperationException.class.getName())) {
                    assertEquals(theirs, refusal);
                }
            }
        }
    }

    private static String callWithNull(Class<?> entry, Function function, int position) {
        Method method = Legacy.method(entry, function);
        Object[] arguments =
                Stream.of(method.getParameterTypes()).map(Legacy::blank).toArray();
        arguments[position] = null;
        return Outcome.of(() -> method.invoke(null, arguments));
    }
}
