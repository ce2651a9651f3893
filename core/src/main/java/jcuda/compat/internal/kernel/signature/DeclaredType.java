package jcuda.compat.internal.kernel.signature;

import static java.util.Map.entry;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import jcuda.compat.internal.platform.Platform;

/**
 * As much of a parameter's type as decides which Java values suit it.
 *
 * @param bytes its size, or 0 if that is not known
 * @param arrays the Java arrays whose elements it may point to
 */
public record DeclaredType(String text, Category category, int bytes, Set<Class<?>> arrays) {
    private static final Set<Class<?>> INTEGERS =
            Set.of(byte[].class, char[].class, short[].class, int[].class, long[].class);
    private static final Set<Class<?>> ALL =
            Set.of(byte[].class, char[].class, short[].class, int[].class, long[].class, float[].class, double[].class);

    public static final DeclaredType UNKNOWN = new DeclaredType("value", Category.UNKNOWN, 0, ALL);

    /** Device code has the host's sizes. */
    private static final Map<String, Integer> INTEGER_BYTES = Map.ofEntries(
            entry("bool", 1),
            entry("char", 1),
            entry("char8_t", 1),
            entry("short", 2),
            entry("char16_t", 2),
            entry("wchar_t", Platform.WINDOWS ? 2 : 4),
            entry("int", 4),
            entry("char32_t", 4),
            entry("long", Platform.WINDOWS ? 4 : 8),
            entry("long long", 8));

    private static final Pattern SIGN = Pattern.compile("^(un)?signed ");
    private static final Pattern OF_FLOATS = Pattern.compile("float[1-4]?|[\\w:]*\\bcomplex<float>");
    private static final Pattern OF_DOUBLES = Pattern.compile("double([1-4](_\\d+a)?)?|[\\w:]*\\bcomplex<double>");

    /** Vectors of integers, and the narrow floating types, whose bits Java keeps in integers. */
    private static final Pattern OF_INTEGERS =
            Pattern.compile("u?(char|short|int|long|longlong)[1-4](_\\d+a)?|__half2?|__nv_(bfloat162?|fp[468]\\w+)");

    public enum Category {
        INTEGER,
        /** A {@code float} or a {@code double}. */
        FLOATING,
        POINTER,
        /** A struct or an enum, which a mangled name does not tell apart. */
        OTHER,
        UNKNOWN
    }

    public static DeclaredType of(CppType type) {
        String text = type.text();
        if (type.form() == CppType.Form.POINTER) {
            return new DeclaredType(text, Category.POINTER, Long.BYTES, arraysOf(type.target()));
        } else if (text.equals("float") || text.equals("double")) {
            return withoutTarget(text, Category.FLOATING, text.equals("float") ? Float.BYTES : Double.BYTES);
        }
        int bytes = integerBytes(type);
        return withoutTarget(text, bytes > 0 ? Category.INTEGER : Category.OTHER, bytes);
    }

    public static List<DeclaredType> ofAll(List<CppType> types) {
        return types.stream().map(DeclaredType::of).toList();
    }

    /** A type that says nothing about what it may point to. */
    static DeclaredType withoutTarget(String text, Category category, int bytes) {
        return new DeclaredType(text, category, bytes, ALL);
    }

    /** Bytes may stand for anything, on either side. */
    private static Set<Class<?>> arraysOf(CppType target) {
        if (target.form() == CppType.Form.ARRAY) {
            return arraysOf(target.target());
        } else if (OF_FLOATS.matcher(target.text()).matches()) {
            return Set.of(byte[].class, float[].class);
        } else if (OF_DOUBLES.matcher(target.text()).matches()) {
            return Set.of(byte[].class, double[].class);
        } else if (OF_INTEGERS.matcher(target.text()).matches()) {
            return INTEGERS;
        }
        return switch (target.form() == CppType.Form.POINTER ? Long.BYTES : integerBytes(target)) {
            case Short.BYTES -> Set.of(byte[].class, short[].class, char[].class);
            case Integer.BYTES -> Set.of(byte[].class, int[].class);
            case Long.BYTES -> Set.of(byte[].class, long[].class);
            default -> ALL;
        };
    }

    private static int integerBytes(CppType type) {
        return INTEGER_BYTES.getOrDefault(SIGN.matcher(type.text()).replaceFirst(""), 0);
    }
}
