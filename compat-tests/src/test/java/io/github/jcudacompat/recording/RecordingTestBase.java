package io.github.jcudacompat.recording;

import static jcuda.compat.internal.link.Linkers.memory;
import static jcuda.runtime.JCuda.cudaArrayGetInfo;
import static jcuda.runtime.JCuda.cudaStreamQuery;
import static jcuda.runtime.JCuda.cudaStreamSynchronize;
import static jcuda.runtime.cudaError.cudaErrorNotSupported;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.support.Legacy;
import io.github.jcudacompat.support.Outcome;
import io.github.jcudacompat.support.Project;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import jcuda.CudaException;
import jcuda.cuComplex;
import jcuda.runtime.JCuda;
import jcuda.runtime.cudaArray;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** Calls every legacy function, and checks what reaches C and what comes back, through this JVM's linker. */
abstract class RecordingTestBase {
    /** These have a method of its name for each irregular function that does not act like a regular one. */
    private static final List<Class<?>> CASES = List.of(
            RuntimeCases.class,
            CublasCases.class,
            ClassicCublasCases.class,
            ModuleCases.class,
            DriverCases.class,
            GraphCases.class);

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
        Object[] blanks =
                Stream.of(method.getParameterTypes()).map(Legacy::blank).toArray();
        boolean irregular = function.body() instanceof Function.Manual || function.body() instanceof Function.Alias;
        Optional<Method> ownCase = CASES.stream()
                .flatMap(cases -> Stream.of(cases.getDeclaredMethods()))
                .filter(each -> each.getName().equals(function.name()))
                .findFirst();
        if (irregular && ownCase.isPresent()) {
            ownCase.get().invoke(null);
        } else if (function.body() instanceof Function.Unsupported unsupported) {
            assertEquals(
                    new UnsupportedOperationException(function.name() + ": " + unsupported.reason()).toString(),
                    Outcome.of(() -> method.invoke(null, blanks)));
        } else if (function.body() instanceof Function.Retired) {
            assertEquals(cudaErrorNotSupported, method.invoke(null, blanks));
        } else {
            checkCall(method, function, linkedFor(library, function));
        }
    }

    /** The function itself, or the one that it is an alias of. */
    private static Function linkedFor(Library library, Function function) {
        return function.body() instanceof Function.Alias alias
                ? library.linked().stream()
                        .filter(target -> alias.expression().startsWith(target.name() + "("))
                        .findFirst()
                        .orElseThrow()
                : function;
    }

    private void checkCall(Method method, Function function, Function linked) throws Exception {
        List<Sample> samples = samplesFor(function);
        String symbol = linked.requireLink().symbolIn(major());
        Callable<Object> call = callWith(samples, method, linked);
        Class<?> type = method.getReturnType();

        Object success = Recorder.expecting(
                symbol,
                c -> {
                    IntStream.range(0, samples.size())
                            .forEach(i -> samples.get(i).inC().accept(c[i]));
                    IntStream.range(samples.size(), c.length)
                            .forEach(i -> assertEquals(0, c[i], "an argument that Java lacks"));
                    return type == String.class ? memory().addressOf(Sample.C_STRING) : 0;
                },
                call);

        assertEquals(resultFor(type, 0), String.valueOf(success));
        samples.forEach(sample -> sample.afterwards().run());
        // The first call may have destroyed its handle.
        Callable<Object> again = callWith(samplesFor(function), method, linked);
        if (type != String.class) {
            assertEquals(resultFor(type, 13), String.valueOf(Recorder.expecting(symbol, c -> 13, again)));
        }
        if (function.result() == null) {
            assertObeysTheSwitch(method.getDeclaringClass(), () -> Recorder.expecting(symbol, c -> 13, again));
        }
    }

    private List<Sample> samplesFor(Function function) {
        return IntStream.range(0, function.parameters().size())
                .mapToObj(i -> Sample.of(function, i, major()))
                .toList();
    }

    private static Callable<Object> callWith(List<Sample> samples, Method method, Function linked) {
        Object[] arguments = samples.stream().map(Sample::java).toArray();
        return () -> linked.body() instanceof Function.Sized sized
                ? Recorder.expecting(sized.sizer(), RecordingTestBase::giveSize, () -> method.invoke(null, arguments))
                : method.invoke(null, arguments);
    }

    private static void assertObeysTheSwitch(Class<?> entry, Callable<Object> failing) throws Exception {
        Method setter = entry.getMethod("setExceptionsEnabled", boolean.class);
        setter.invoke(null, true);
        String outcome = Outcome.of(failing);
        setter.invoke(null, false);
        assertTrue(outcome.startsWith(CudaException.class.getName()), outcome);
    }

    private static long giveSize(long[] arguments) {
        memory().putInt(arguments[arguments.length - 1], Sample.ANY_SIZE);
        return 0;
    }

    private static String resultFor(Class<?> type, int answer) {
        return switch (type.getSimpleName()) {
            case "void" -> "null";
            case "String" -> "ok";
            case "float", "double" -> answer + ".0";
            case "cuComplex", "cuDoubleComplex" ->
                cuComplex.cuCmplx(answer, -answer).toString();
            default -> String.valueOf(answer);
        };
    }
}
