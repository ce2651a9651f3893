package jcuda.compat.internal.legacy;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/** Builds the text of a legacy struct in the forms that upstream prints. */
public final class StructText {
    private final List<String> parts = new ArrayList<>();
    private final boolean trailingSeparator;

    public StructText(boolean trailingSeparator) {
        this.trailingSeparator = trailingSeparator;
    }

    public void add(String part) {
        parts.add(part);
    }

    public String oneLine(String label) {
        return label + "[" + joined(",") + "]";
    }

    public String lines(String title) {
        return title + "\n    " + joined("\n    ");
    }

    /** Lists the names of constants. */
    public static String names(int[] values, IntFunction<String> name) {
        return Arrays.stream(values).mapToObj(name).collect(Collectors.joining(",", "[", "]"));
    }

    /** Gives the letters, digits and spaces of a C character array. Like upstream, it drops even a hyphen. */
    public static String decode(byte[] characters) {
        return new String(characters, StandardCharsets.US_ASCII).replaceAll("[^\\p{Alnum}\\p{javaWhitespace}]", "");
    }

    /** Overwrites the start of a C character array. Like upstream, it leaves the rest as it was. */
    public static void encode(String text, byte[] characters) {
        byte[] bytes = text.getBytes(Charset.defaultCharset());
        System.arraycopy(bytes, 0, characters, 0, Math.min(bytes.length, characters.length));
    }

    private String joined(String separator) {
        // Only a union can come up empty, when its discriminator selects none of its arms.
        return parts.isEmpty() ? "INVALID" : String.join(separator, parts) + (trailingSeparator ? separator : "");
    }
}
