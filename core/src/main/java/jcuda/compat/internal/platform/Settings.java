package jcuda.compat.internal.platform;

import java.util.Locale;
import java.util.Optional;
import java.util.OptionalInt;

/** The system properties that users set, each of which has a twin in the environment. */
public final class Settings {
    private Settings() {}

    /** Reads a property such as {@code jcuda.backend}, or else {@code JCUDA_BACKEND}. A blank value counts as none. */
    public static Optional<String> get(String property) {
        return Optional.ofNullable(System.getProperty(property, System.getenv(twinOf(property))))
                .map(String::strip)
                .filter(value -> !value.isEmpty());
    }

    /**
     * Reads a property that counts something.
     *
     * @throws UnsatisfiedLinkError if it is set to anything but a whole number of at least the given one
     */
    public static OptionalInt wholeNumber(String property, int least, String unit) {
        String text = get(property).orElse(null);
        if (text != null && !(text.matches("\\d{1,9}") && Integer.parseInt(text) >= least)) {
            throw new UnsatisfiedLinkError(property + " or " + twinOf(property) + " is '" + text
                    + "', but must be a whole number of " + unit + ", " + least + " or more.");
        }
        return text == null ? OptionalInt.empty() : OptionalInt.of(Integer.parseInt(text));
    }

    /**
     * Reads a property that turns something on.
     *
     * @throws UnsatisfiedLinkError if it is set to something that means neither on nor off
     */
    public static boolean isOn(String property) {
        // A bare -Dname gives an empty value.
        String text = get(property).orElse(String.valueOf("".equals(System.getProperty(property))));
        if (!text.matches("(?i)true|1|on|yes|false|0|off|no")) {
            throw new UnsatisfiedLinkError(
                    property + " or " + twinOf(property) + " is '" + text + "', but must be true or false.");
        }
        return text.matches("(?i)true|1|on|yes");
    }

    private static String twinOf(String property) {
        return property.toUpperCase(Locale.ROOT).replace('.', '_');
    }
}
