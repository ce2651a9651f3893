package io.github.jcudacompat.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.JCuda.cudaArrayGetInfo;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.support.Legacy;
import io.github.jcudacompat.support.Outcome;
import io.github.jcudacompat.support.Project;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import jcuda.runtime.cudaChannelFormatDesc;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Calls every legacy function, and checks what reaches C and what comes back, through this JVM's linker. */
abstract class RecordingTestBase {
    private static final ByteBuffer C_STRING = ByteBuffer.allocateDirect(3).put(0, new byte[] {'o', 'k'});

    abstract int major();

    @TestFactory
    Stream<DynamicTest> everyFunction() {
        return Project.libraries().stream()
                .filter(library -> library.legacy() != null)
                .flatMap(library -> library.functions().stream()
                        .filter(function -> !(function.body() instanceof Function.Internal))
                        .filter(function -> function.link() == null
                                || function.link().majors().include(major()))
                        .map(function -> dynamicTest(function.name(), () -> check(library, function))));
    }

    @Test
    void nullReachesCWhereItIsAllowed() throws Exception {
        assertArrayEquals(
                new long[4],
                Recorder.argumentsOf("cudaArrayGetInfo", () -> cudaArrayGetInfo(null, null, null, new cudaArray())));
        assertArrayEquals(
                new long[1], Recorder.argumentsOf("cudaStreamSynchronize", () -> cudaStreamSynchronize(null)));
        assertArrayEquals(
                new long[] {2},
                Recorder.argumentsOf("cudaStreamQuery", () -> cudaStreamQuery(JCuda.cudaStreamPerThread)));
    }

    private void check(Library library, Function function) throws Exception {
        Method method = Legacy.method(Class.forName(library.legacy().type().reflectionName()), function);
        if (function.body() instanceof Function.Manual) {
            HandWrittenCases.class.getDeclaredMethod(function.name()).invoke(null);
        } else if (function.body() instanceof Function.Unsupported unsupported) {
            Object[] arguments =
                    Stream.of(method.getParameterTypes()).map(Legacy::blank).toArray();
            assertEquals(
                    new UnsupportedOperationException(function.name() + ": " + unsupported.reason()).toString(),
                    Outcome.of(() -> method.invoke(null, arguments)));
        } else if (function.name().equals("cudaCreateChannelDesc")) {
            assertEquals(
                    new cudaChannelFormatDesc(1, 2, 3, 4, 1).toString(),
                    method.invoke(null, 1, 2, 3, 4, 1).toString());
        } else if (function.body() instanceof Function.Alias alias) {
            checkCall(method, function, alias.expression().replaceAll("\\(.*", ""));
        } else {
            checkCall(method, function, function.requireLink().symbolIn(major()));
        }
    }

    private void checkCall(Method method, Function function, String symbol) throws Exception {
        List<Sample> samples = IntStream.range(0, function.parameters().size())
                .mapToObj(i -> Sample.of(function, i, major()))
                .toList();
        Object[] arguments = samples.stream().map(Sample::java).toArray();
        boolean text = method.getReturnType() == String.class;

        Object success = Recorder.expecting(
                symbol,
                c -> {
                    IntStream.range(0, samples.size())
                            .forEach(i -> samples.get(i).inC().accept(c[i]));
                    IntStream.range(samples.size(), c.length)
                            .forEach(i -> assertEquals(0, c[i], "an argument that Java lacks"));
                    return text ? memory().addressOf(C_STRING) : 0;
                },
                () -> method.invoke(null, arguments));

        assertEquals(text ? "ok" : "0", success.toString());
        samples.forEach(sample -> sample.afterwards().run());
        if (!text) {
            assertEquals(
                    "13",
                    Recorder.expecting(symbol, c -> 13, () -> method.invoke(null, arguments))
                            .toString());
        }
    }
}
