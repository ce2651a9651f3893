package io.github.jcudacompat.cublas.differential;

import static jcuda.jcublas.JCublas2.cublasGetProperty;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Library;
import io.github.jcudacompat.kit.conformance.Conformance;
import io.github.jcudacompat.kit.parity.Upstream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HexFormat;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import jcuda.libraryPropertyType;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs every BLAS routine in the tables on our jars and on upstream's, in one process and on the same device memory.
 * Both end in the same cuBLAS, so every byte must agree.
 */
@Conformance
class BlasDifferentialTest {
    private static final int VALID_CALLS = 3;
    private static final int MAX_CALLS = 40;

    /** Upstream passes these a Java array as if it were a pointer object, and fails. */
    private static final Pattern BROKEN_UPSTREAM = Pattern.compile("cublasI[sdcz]?am(ax|in).*_64");

    @TestFactory
    Stream<DynamicTest> everyRoutine() throws Exception {
        int[] major = {0};
        cublasGetProperty(libraryPropertyType.MAJOR_VERSION, major);
        // Ours first, so that upstream's natives find the same cuBLAS already loaded.
        Binding ours = new Binding(getClass().getClassLoader());
        Binding theirs = new Binding(Upstream.latestOn(major[0]).loader());
        Workspace workspace = new Workspace();
        return RandomCall.libraries().stream()
                .flatMap(library -> RandomCall.routinesOf(library).stream()
                        .map(function -> dynamicTest(
                                library.legacy().type().simpleName() + "." + function.name(),
                                () -> compare(library, function, ours, theirs, workspace))))
                .onClose(() -> Stream.of(ours, theirs).forEach(Binding::close));
    }

    private static void compare(Library library, Function function, Binding ours, Binding theirs, Workspace workspace)
            throws Exception {
        int valid = 0;
        // Some random choices, such as a conjugation for a symmetric update, are refused. Those must agree too.
        for (int seed = 0; seed < MAX_CALLS && valid < VALID_CALLS; seed++) {
            RandomCall.Result actual = new RandomCall(library, function, workspace, seed).runOn(ours, true);
            if (BROKEN_UPSTREAM.matcher(function.name()).matches()) {
                assertAgreesWithNarrowForm(library, function, actual, theirs, workspace, seed);
            } else {
                RandomCall.Result expected = new RandomCall(library, function, workspace, seed).runOn(theirs, false);
                assertEquals(expected, actual, "seed " + seed);
            }
            valid += actual.didWork() ? 1 : 0;
        }
        assertEquals(VALID_CALLS, valid, "calls that succeeded and gave something");
    }

    private static void assertAgreesWithNarrowForm(
            Library library, Function function, RandomCall.Result actual, Binding theirs, Workspace workspace, int seed)
            throws Exception {
        Function narrow = library.functions().stream()
                .filter(each -> each.name().equals(function.name().replaceAll("(_v2)?_64", "")))
                .findFirst()
                .orElseThrow();
        RandomCall.Result expected = new RandomCall(library, narrow, workspace, seed).runOn(theirs, false);
        ByteBuffer index = ByteBuffer.wrap(
                        HexFormat.of().parseHex(expected.host().get("result")))
                .order(ByteOrder.nativeOrder());

        assertEquals("[" + index.getInt() + "]", actual.host().get("result"));
    }
}
