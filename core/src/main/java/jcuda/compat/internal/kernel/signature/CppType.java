package jcuda.compat.internal.kernel.signature;

import java.util.List;
import java.util.stream.Collectors;

/**
 * A type of C++ without its {@code const} and {@code volatile}, or another part of a mangled name.
 *
 * @param parts the target of a pointer, the element of an array, or the members of a list
 */
public record CppType(Form form, String text, List<CppType> parts) {
    /** A name may refer to its own earlier parts, so its text could double with every few letters. */
    private static final int MAX_TEXT = 1 << 14;

    public enum Form {
        /** A built-in type, a class, an enum, or a value among a template's arguments. */
        NAMED,
        POINTER,
        ARRAY,
        /** Its parts are the parameters. */
        FUNCTION,
        /** The arguments of a variadic template. */
        PACK
    }

    public CppType {
        if (text.length() > MAX_TEXT) {
            throw new UnreadableNameException();
        }
    }

    static CppType named(String text) {
        return new CppType(Form.NAMED, text, List.of());
    }

    static CppType pointerTo(CppType target) {
        return new CppType(Form.POINTER, target.text + "*", List.of(target));
    }

    static CppType arrayOf(CppType element) {
        return new CppType(Form.ARRAY, element.text + "[]", List.of(element));
    }

    static CppType function(List<CppType> parameters) {
        return new CppType(Form.FUNCTION, "(" + joined(parameters) + ")", parameters);
    }

    static CppType pack(List<CppType> members) {
        return new CppType(Form.PACK, joined(members), members);
    }

    static String joined(List<CppType> types) {
        return types.stream().map(CppType::text).collect(Collectors.joining(", "));
    }

    /** What a pointer points to, or an array holds. */
    public CppType target() {
        return parts.get(0);
    }
}
