package io.github.jcudacompat.headers;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.github.jcudacompat.generator.model.Function;
import io.github.jcudacompat.generator.model.Kind;
import io.github.jcudacompat.generator.model.Parameter;
import io.github.jcudacompat.generator.model.Struct;
import io.github.jcudacompat.support.Project;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tables against NVIDIA's headers and libraries. */
class HeaderTest {
    private static final Map<String, HeaderFacts> FACTS = new HashMap<>();

    @TempDir
    static Path scratch;

    @ParameterizedTest
    @CsvSource({"12.6, 12", "13.0, 13"})
    void everySymbolIsExportedAndIsTheOneThatTheHeaderPicks(String version, int major) throws IOException {
        HeaderFacts facts = facts(version, major);

        Assertions.assertAll(HeaderFacts.functions(major).map(function -> () -> {
            String symbol = function.requireLink().symbolIn(major);
            assertTrue(facts.exported().contains(symbol), symbol + " is not exported");
            assertEquals(facts.get("symbol " + symbol), symbol);
        }));
    }

    @ParameterizedTest
    @CsvSource({"12.6, 12", "13.0, 13"})
    void everyPrototypeAgrees(String version, int major) throws IOException {
        HeaderFacts facts = facts(version, major);

        Assertions.assertAll(HeaderFacts.functions(major).map(function -> () -> {
            String symbol = function.requireLink().symbolIn(major);
            String expected = function.parameters().stream()
                    .map(parameter -> " (" + pattern(parameter, facts) + ")")
                    .collect(Collectors.joining("", resultPattern(function), ""));
            String actual = facts.get("prototype " + symbol);
            assertTrue(actual.matches(expected), symbol + " is " + actual + ", not " + expected);
        }));
    }

    @ParameterizedTest
    @CsvSource({"12.6, 12", "13.0, 13"})
    void everyFieldHasItsOffsetAndType(String version, int major) throws IOException {
        HeaderFacts facts = facts(version, major);

        HeaderFacts.structs()
                .forEach(struct -> struct.offsets(major).forEach((field, offset) -> {
                    String key = struct.type().simpleName() + "." + field.name();
                    String expected = switch (field.type().kind()) {
                        case DEVICE, RAW, HANDLE -> "(const)?\\*0|int8";
                        case STRUCT -> "struct" + field.bytes();
                        case FLOAT -> "float" + field.bytes();
                        default -> "int" + field.bytes();
                    };
                    assertEquals(facts.get("offset " + key), offset.toString(), key);
                    assertTrue(facts.get("type " + key).matches(expected), key + " is " + facts.get("type " + key));
                }));
    }

    @Test
    void everyStructHasTheLargerOfItsTwoSizes() throws IOException {
        List<HeaderFacts> versions = List.of(facts("12.6", 12), facts("13.0", 13));

        HeaderFacts.structs().forEach(struct -> {
            String key = "size " + struct.type().simpleName();
            assertEquals(
                    versions.stream()
                            .mapToInt(facts -> Integer.parseInt(facts.get(key)))
                            .max()
                            .orElseThrow(),
                    struct.bytes(),
                    key);
        });
    }

    private static HeaderFacts facts(String version, int major) throws IOException {
        if (!FACTS.containsKey(version)) {
            FACTS.put(version, HeaderFacts.of(Project.cuda(version), major, scratch.resolve(version)));
        }
        return FACTS.get(version);
    }

    private static String resultPattern(Function function) {
        if (function.result() == null) {
            return "int4";
        }
        return function.result().kind() == Kind.STRING ? "const\\*1" : "int8";
    }

    /** What the header must say of a parameter. An output cannot be const, and a scalar that is not const is one. */
    private static String pattern(Parameter parameter, HeaderFacts facts) {
        boolean byValue = parameter.passing() == Parameter.Passing.VALUE;
        String pointer = parameter.isOut() ? "\\*" : "(const)?\\*";
        String extent = String.valueOf(parameter.type().extent()).replace("5 * ", "");
        return switch (parameter.kind()) {
            case INT -> parameter.isPlain() ? "int4" : pointer + 4;
            case LONG, LONG_SCALAR -> parameter.isPlain() ? "int8" : pointer + 8;
            case FLOAT -> parameter.isPlain() ? "float4" : pointer + 4;
            case LOCATION -> "struct8";
            case STRING -> pointer + 1;
            case STRUCT ->
                (byValue ? "struct" : pointer)
                        + facts.get("size " + cName(parameter.type().requireStruct()));
            case SCALAR -> (parameter.isOut() ? "\\*" : "const\\*") + (extent.matches("\\d+") ? extent : "0");
            case HOST -> pointer + (extent.matches("\\d+") ? extent : "0");
            case TARGET -> "\\*0";
            case SOURCE -> "const\\*0";
            default -> parameter.isOut() || parameter.type().isArray() ? pointer + 8 : "(const)?\\*\\d+|int8";
        };
    }

    private static String cName(Struct struct) {
        return struct.type().simpleName().replace("cudaStreamAttrValue", "cudaLaunchAttributeValue");
    }
}
