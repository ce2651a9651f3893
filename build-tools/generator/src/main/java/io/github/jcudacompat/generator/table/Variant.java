package io.github.jcudacompat.generator.table;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One member of a family of functions such as {@code cublas{S,D,C,Z}axpy}, in its 32-bit or its 64-bit form.
 *
 * @param precision the first letter that the braces gave, or a space outside a family
 */
record Variant(String name, char precision, boolean wide) {
    private static final Pattern FAMILY = Pattern.compile("(\\w*)\\{([\\w,]+)}(\\w*)");

    static List<Variant> expand(String pattern, boolean withWideForms) {
        Matcher family = FAMILY.matcher(pattern);
        Stream<Variant> narrow = family.matches()
                ? Arrays.stream(family.group(2).split(",", -1))
                        .map(infix -> new Variant(
                                family.group(1) + infix + family.group(3),
                                Character.toUpperCase(infix.charAt(0)),
                                false))
                : Stream.of(new Variant(pattern, ' ', false));
        return narrow.flatMap(each ->
                        withWideForms ? Stream.of(each, new Variant(each.name, each.precision, true)) : Stream.of(each))
                .toList();
    }

    /** Resolves the types that depend on the variant, and the sizes {@code T} and {@code R} in an extent. */
    String specialise(String parameters) {
        String text = parameters
                .replaceAll("\\bindex\\b", wide ? "long" : "int")
                .replaceAll("(?<=out )position\\b", wide ? "long_scalar" : "scalar[4]");
        if (precision == ' ') {
            return text;
        }
        boolean single = precision == 'S' || precision == 'C';
        boolean complex = precision == 'C' || precision == 'Z';
        int realBytes = single ? Float.BYTES : Double.BYTES;
        String complexType = single ? "complex" : "double_complex";
        return text.replaceAll("\\bT(?=[\\])])", String.valueOf(complex ? 2 * realBytes : realBytes))
                .replaceAll("\\bR(?=[\\])])", String.valueOf(realBytes))
                .replaceAll("\\belement\\b", complex ? complexType : "real")
                .replaceAll("\\breal\\b", single ? "float" : "double");
    }

    /** The name of its elements' {@code cudaDataType}, or null outside a family. */
    @Nullable
    String dataType() {
        return switch (precision) {
            case 'S' -> "CUDA_R_32F";
            case 'D' -> "CUDA_R_64F";
            case 'C' -> "CUDA_C_32F";
            case 'Z' -> "CUDA_C_64F";
            default -> null;
        };
    }

    /** The row's description, followed by what sets this variant apart. */
    String describe(String doc) {
        String elements = switch (precision) {
            case 'S' -> " Single precision.";
            case 'D' -> " Double precision.";
            case 'C' -> " Complex, single precision.";
            case 'Z' -> " Complex, double precision.";
            default -> "";
        };
        return doc.isEmpty() ? "" : (doc + elements + (wide ? " Takes 64-bit sizes." : "")).strip();
    }
}
